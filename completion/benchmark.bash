# shellcheck shell=bash disable=SC2207
# Completes bin/benchmark in bash and zsh: source this file from ~/.bashrc or ~/.zshrc.

_brokerlab() {
  local word=${COMP_WORDS[COMP_CWORD]} command=run words=
  if [[ " $(_brokerlab_words commands) " == *" ${COMP_WORDS[1]} "* ]]; then
    command=${COMP_WORDS[1]}
  fi
  if [[ $word == -* ]]; then
    words=$(_brokerlab_words "$command")
  elif ((COMP_CWORD == 1)); then
    words=$(_brokerlab_words commands)
  elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --set || ${COMP_WORDS[COMP_CWORD - 1]} == --sweep ]]; then
    words="$(_brokerlab_words keys) driver."
    [[ $command != steer ]] || words='producerRate= scale= streams.'
    compopt -o nospace 2>/dev/null
  fi
  # With no match, the shell offers file names.
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}

if [[ -n ${ZSH_VERSION:-} ]]; then
  whence compdef >/dev/null || { autoload -Uz compinit && compinit; }
  autoload -Uz bashcompinit && bashcompinit
fi
complete -o default -F _brokerlab benchmark

# The rest is generated.
_brokerlab_words() {
  case $1 in
    run) echo --as-steered --at --before-each --bootstrap-servers --command-config --command-timeout --csv --details --drivers --dry-run --duration --embedded --extra --help --keep --label --maximize --metric --minimize --objective --output --price-per-hour --prices --repeats --results --resume --seed --set --strict --sweep --variant --version --warmup --workers --workers-ca --workers-file ;;
    capture) echo --bootstrap-servers --command-config --drivers --duration --help --output --topics --version ;;
    clean) echo --bootstrap-servers --command-config --drivers --dry-run --extra --help --set --version --workers --workers-ca --workers-file ;;
    compare) echo --by --help --markdown --max-regression --metric --prices --results --version ;;
    doctor) echo --as-steered --bootstrap-servers --command-config --drivers --duration --embedded --extra --help --keep --label --objective --price-per-hour --seed --set --strict --sweep --variant --version --warmup --workers --workers-ca --workers-file ;;
    report) echo --by --details --help --metric --prices --results --version ;;
    steer) echo --end --help --set --version ;;
    study) echo --as-steered --at --before-each --bootstrap-servers --command-config --command-timeout --details --drivers --dry-run --duration --embedded --extra --help --keep --label --maximize --metric --minimize --objective --only --output --part --price-per-hour --prices --quick --repeats --results --resume --seed --set --strict --sweep --variant --version --warmup --workers --workers-ca --workers-file ;;
    commands) echo capture clean compare doctor report steer study ;;
    keys) echo name= topics= partitionsPerTopic= producersPerTopic= subscriptionsPerTopic= consumerPerSubscription= groups= producerRate= scale= arrivals= bursts= maxInFlight= keyDistributor= messageSize= payloadFile= payloadLines= payloadFormat= headers= headerSizes= tombstoneRatio= useRandomizedPayloads= randomBytesRatio= randomizedPayloadPoolSize= stampMessages= warmupDuration= warmupDurationMinutes= testDuration= testDurationMinutes= messageCount= consumerBacklogSize= consumerBacklogSizeGB= backlogDrainRatio= prefill= retention= retentionSize= expireBacklog= sampleInterval= settleTimeout= stallTimeout= pricePerHour= faults= newTopics= existingTopics= produceTopics= consumeTopics= rateSchedule= warmupProducerRate= buildProducerRate= drainProducerRate= consumerRate= objectives= latencyLimit= searchStartRate= messageSizeDistribution= splitPayloadFile= repeatPayload= keyCount= keySize= keySkew= figuresPerPartition= driver= streams= operation= iterations= concurrency= rate= recordSize= segmentSize= rangeSize= chunkSize= partSize= warmupFetches= segments= uploadInterval= ;;
  esac
}
