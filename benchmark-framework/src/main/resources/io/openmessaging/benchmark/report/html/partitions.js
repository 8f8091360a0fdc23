// A run's partitions against time: when each was out, and what the system did meanwhile. PartitionChart.java writes its data.
// A point is a bar from x to until, over the partitions from y to top. Without a top it is a moment of the whole system.
'use strict';

const ROW_PIXELS = 14;
const LEAST_BAR_PIXELS = 2;

function partitionChart(run, shift, title, time) {
  const {partitions, perRow, topics, writes, reads, leaders, rebalances, servers} = run.partitions;
  const bars = all => all.map(({row, from, to, note}) => ({
    x: from - shift, until: to - shift, y: row * perRow, top: Math.min(partitions, (row + 1) * perRow),
    note: to > from ? `${note}, ${formatNumber(to - from)} s` : note,
  }));
  const moments = all => all.map(({at, note}) => ({x: at - shift, until: at - shift, y: 0, note}));
  const marks = run.marks.map(mark => ({...mark, from: mark.from - shift, to: mark.to - shift}));
  const lines = [
    {name: 'no reads', colour: 4, points: bars(reads)},
    {name: 'no writes', colour: 1, inset: true, points: bars(writes)},
    {name: 'leader moved', colour: 0, points: bars(leaders)},
    {name: 'rebalance', colour: 2, dash: 1, points: moments(rebalances)},
    {name: 'broker left or joined', colour: 6, dash: 2, points: moments(servers)},
  ].filter((line, i) => i < 2 || line.points.length).map(line => ({...line, marks}));
  const note = [
    reads.length + writes.length ? '' : 'No partition was seen to be out.',
    perRow > 1 ? `A row stands for ${perRow} partitions, and is marked when any of them is.` : '',
  ].join(' ').trim();
  return {kind: 'partitions', title, lines, x: time, y: {unit: 'partition'}, partitions, topics, note};
}

function partitionHeight(chart) {
  return 86 + Math.max(60, Math.min(220, ROW_PIXELS * chart.partitions));
}

/** What was on at a time, or happened within a few pixels of it. */
function partitionRows(lines, seconds, slack = 0) {
  return lines.flatMap(line => {
    const notes = line.points.filter(point => point.x - slack <= seconds && seconds <= point.until + slack).map(point => point.note);
    const more = notes.length > 4 ? `; and ${notes.length - 4} more` : '';
    return notes.length ? [[swatch(line), `${line.name}: `, element('b', {}, notes.slice(0, 4).join('; ') + more)]] : [];
  });
}

/** However many partitions there are and however short an outage, it is wide and high enough to see. */
function partitionSeries(chart, line, colours) {
  const colour = colours.series(line.colour);
  const renderItem = ({dataIndex}, api) => {
    const point = line.points[dataIndex];
    const [left, y1] = api.coord([point.x, point.y]);
    const [right, y2] = api.coord([point.until, point.top ?? chart.partitions]);
    if (point.top === undefined) {
      return {type: 'line', shape: {x1: left, x2: left, y1, y2}, style: {stroke: colour, lineWidth: 1.5, lineDash: dashes(line)}};
    }
    const room = Math.abs(y2 - y1);
    const height = Math.max(LEAST_BAR_PIXELS * (point.until > point.x ? 1 : 3), room < 6 ? room : (room - 2) * (line.inset ? 0.55 : 1));
    const width = Math.max(LEAST_BAR_PIXELS + 1, right - left);
    return {type: 'rect', shape: {x: left, y: (y1 + y2 - height) / 2, width, height}, style: {fill: colour}};
  };
  return {type: 'custom', name: line.name, color: colour, renderItem, data: line.points.map(() => [NaN, NaN]), clip: true, silent: true, z: 3};
}

function partitionOptions(chart, lines, zoom, width, colours) {
  const range = zoom ?? fullRange(chart);
  const style = axisStyle(colours);
  const firsts = Object.entries(chart.topics);
  const pixels = (partitionHeight(chart) - 86) / chart.partitions;
  const rules = firsts.length < 2 || firsts.length > 40 ? [] : firsts.map(([topic, first], i) => ({
    yAxis: first, lineStyle: {color: colours.faint, type: 'solid', width: first ? 0.5 : 0},
    label: {
      formatter: () => topic, color: colours.faint, fontSize: 11, position: 'insideStartTop',
      show: ((firsts[i + 1]?.[1] ?? chart.partitions) - first) * pixels >= ROW_PIXELS,
    },
  }));
  const slack = (4 * (range[1] - range[0])) / width;
  // The tooltip follows a series, so an unseen one spans the axis.
  const guide = Array.from({length: 401}, (_, i) => [range[0] + (i * (range[1] - range[0])) / 400, 0]);
  return {
    grid: {...MARGINS, top: 44, bottom: 42},
    xAxis: {...xAxis(chart.x, range, width, colours), nameGap: 26},
    yAxis: {
      ...style, type: 'value', min: 0, max: chart.partitions, minInterval: 1, splitNumber: 4,
      name: 'partition', nameGap: 30, nameTextStyle: {color: colours.faint, align: 'left', padding: [0, 0, 0, -44]},
      axisLabel: {...style.axisLabel, verticalAlign: 'bottom', showMaxLabel: false}, axisLine: {show: false}, axisTick: {show: false}, splitLine: {show: false},
    },
    tooltip: tooltip(colours, 'axis', ([{axisValue}]) => [[formatTime(axisValue)], ...partitionRows(lines, axisValue, slack)]),
    series: [
      {type: 'line', data: guide, symbol: 'none', lineStyle: {width: 0}, zlevel: 0, markLine: {silent: true, symbol: 'none', data: rules}},
      ...lines.map(line => partitionSeries(chart, line, colours)),
      markSeries(chartMarks(chart, lines, range, width).marks, range, width, colours),
    ],
  };
}
