// The page of a study under way. LivePage.java replaces a script beside it every second, which calls showLive.
'use strict';

const POLL_MILLIS = 500;
const SILENT_MILLIS = 6000;
const TRACKS = ['RATE', 'TARGET', 'READ_RATE', 'LATENCY', 'END_TO_END', 'LAG'];
const LIVE_CHARTS = [['Rate', 'RATE', 'TARGET', 'READ_RATE'], ['Latency', 'LATENCY', 'END_TO_END'], ['Lag', 'LAG']];
const MARK_KINDS = {preparation: 'unmeasured', measured: 'measured', overlay: 'event'};
const liveZoom = {range: null};
const liveFigures = new Map();
const byId = id => document.getElementById(id);
let news = null;
let changedAt = 0;

/** Only what has changed, so that a selection stays. */
function showText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function showRows(id, heads, rows) {
  const slot = byId(id);
  const key = JSON.stringify(rows);
  if (slot.dataset.key === key) return;
  slot.dataset.key = key;
  slot.closest('section').hidden = !rows.length;
  const row = (tag, cells) => element('tr', {}, ...cells.map(text => element(tag, {}, text)));
  slot.replaceChildren(element('table', {}, element('thead', {}, row('th', heads)), ...rows.map(cells => row('td', cells))));
}

function liveChart([title, ...tracks], moments) {
  const marks = news.stretches.map(stretch => ({...stretch, kind: MARK_KINDS[stretch.role]}));
  const lines = tracks.map((track, i) => ({
    name: news.labels[track].name, colour: i, dash: title === 'Rate' ? i : 0, marks,
    points: moments.map(moment => ({x: (moment[0] + moment[1]) / 2, y: moment[2 + TRACKS.indexOf(track)]})),
  })).filter(line => line.points.some(point => point.y !== null));
  const {unit} = news.labels[tracks[0]];
  const end = moments.at(-1)?.[1] ?? 0;
  const step = Math.max(0, ...moments.map(([from, to]) => to - from));
  return {
    kind: 'lines', title, lines,
    x: {scale: 'time', label: '', unit: end >= 3600 ? 'h:min:s' : 'min:s', start: 0, end},
    y: {scale: unit === 'ms' ? 'auto' : 'linear', unit},
    note: step > 1.5 ? `Before the last minutes, a point covers up to ${formatNumber(step)} s: the ${title === 'Rate' ? 'mean' : 'worst second'}.` : '',
  };
}

/** Between two runs the charts are empty but stay, so that the page does not jump. */
function showCharts(moments) {
  for (const described of LIVE_CHARTS) {
    const chart = liveChart(described, moments);
    if (!liveFigures.has(chart.title) && chart.lines.length) {
      const order = LIVE_CHARTS.indexOf(described);
      liveFigures.set(chart.title, new Figure(element('figure', {style: `order: ${order}`}), chart, liveZoom));
      byId('live-charts').append(liveFigures.get(chart.title).node);
    }
    const figure = liveFigures.get(chart.title);
    if (!figure) continue;
    const names = ({lines}) => lines.map(line => line.name).join();
    const sameLegend = figure.drawn && names(figure.chart) === names(chart);
    figure.chart = chart;
    if (sameLegend) figure.drawPlot();
    else figure.draw();
  }
}

function showLive(latest, moments) {
  if (latest.at === news?.at) return;
  // A first script may be old, and any later one shows life whatever the clocks say.
  changedAt = news ? Date.now() : latest.at;
  if (latest.run !== news?.run) {
    liveZoom.range = null;
    Figure.drawAll();
  }
  news = latest;
  showText('live-run', latest.run);
  showRows('live-objectives', ['Objective', 'State'], latest.objectives.map(each => [each.objective, each.state]));
  showRows('live-finished', ['Run', 'Checks', 'Rate', 'Latency'], latest.finished.map(run => [run.run, run.checks, run.rate, run.latency]));
  showCharts(moments);
}

function showState(alive, text) {
  root.classList.toggle('stopped', !alive);
  byId('live-state').className = `callout${alive ? '' : ' warn'}`;
  showText('live-state', text);
}

function showPulse() {
  if (!news) return;
  const phase = news.doing + (news.percent === null ? '' : ` (${news.percent}%)`);
  if (Date.now() - changedAt < SILENT_MILLIS) {
    showState(true, `Running: ${[phase, news.left].filter(Boolean).join(', ')}.`);
  } else {
    showState(false, `Not running: the command was killed or suspended, and has said nothing since ${new Date(news.at).toLocaleString()}, in ${phase}. `
      + 'To report what it saved: bin/benchmark report DIR --results DIR');
  }
}

/** The script has gone, so this file should be the report now. page.js takes the reader back to their place. */
function loadReport() {
  if (!news && history.state?.reloaded) {
    showState(false, 'Not running, and there is no report: no run gave a result, or this page was copied while it ran. See benchmark.log.');
    setTimeout(poll, 10 * POLL_MILLIS);
    return;
  }
  const top = byId('live-charts').getBoundingClientRect().top;
  history.scrollRestoration = 'manual';
  history.replaceState({reloaded: true, place: news && {zoom: liveZoom.range, top: scrollY > 0 ? top : null}}, '');
  location.reload();
}

function poll() {
  const script = element('script', {src: `${root.dataset.live}?${Date.now()}`});
  script.onload = () => {
    script.remove();
    showPulse();
    setTimeout(poll, POLL_MILLIS);
  };
  script.onerror = () => {
    script.remove();
    loadReport();
  };
  document.head.append(script);
}

poll();
