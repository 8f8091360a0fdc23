// Turns a chart's description (see Chart.java) into ECharts options.
// A point is {x, y, low, high, hollow, label, note}; all but x and y are optional.
'use strict';

const TIME_STEPS = [0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400];
const LOG_SPREAD = 30;
const MARGINS = {left: 52, right: 22};
const TEXT_ROW = 15;

function xText(axis, x) {
  if (axis.scale === 'time') return formatTime(x);
  if (axis.scale === 'nines') return formatNines(x);
  return axis.ticks?.find(tick => tick.at === x)?.label ?? formatNumber(x);
}

function axisTitle(axis) {
  return axis.label && axis.unit ? `${axis.label} (${axis.unit})` : axis.label || axis.unit;
}

function axisStyle(colours) {
  return {
    axisLine: {onZero: false, lineStyle: {color: colours.faint}},
    axisLabel: {color: colours.faint, hideOverlap: true, formatter: formatTick},
    splitLine: {lineStyle: {color: colours.rule}},
    nameTextStyle: {color: colours.faint},
  };
}

/** Where the x axis has ticks of its own, points are placed by position: the value, or its logarithm. */
function xPosition(axis, x) {
  return axis.scale === 'log' ? Math.log2(x) : x;
}

function xAxis(axis, [min, max], width, colours) {
  const style = axisStyle(colours);
  const made = {...style, type: 'value', min, max, name: axisTitle(axis), nameLocation: 'middle'};
  made.splitLine.show = false;
  if (axis.ticks?.length) {
    made.axisLabel.show = false;
    made.axisTick = {show: false};
  } else if (axis.scale === 'time' || axis.scale === 'nines') {
    const fits = step => ((max - min) / step) * 75 <= width;
    const interval = (axis.scale === 'time' ? TIME_STEPS : [1, 2]).find(fits) ?? max - min;
    made.minInterval = made.maxInterval = interval;
    made.axisLabel.formatter = x => (Math.abs(x / interval - Math.round(x / interval)) < 1e-6 ? xText(axis, x) : '');
  } else {
    made.axisLabel.showMaxLabel = false;
    made.splitNumber = Math.max(2, Math.floor(width / 130));
  }
  return made;
}

function yAxis(axis, values, colours) {
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const log = axis.scale === 'auto' && least > 0 && most / least > LOG_SPREAD;
  const made = {...axisStyle(colours), type: log ? 'log' : 'value', name: axis.unit + (log ? ', log scale' : ''), splitNumber: 4};
  made.nameTextStyle = {color: colours.faint, align: 'left', padding: [0, 0, 0, -44]};
  made.axisLine.show = false;
  made.axisTick = {show: false};
  if (axis.unit === '%' && most > 80 && most <= 100) Object.assign(made, {max: 100, interval: 25});
  if (log) {
    made.min = 10 ** Math.floor(Math.log10(least));
    made.max = 10 ** Math.ceil(Math.log10(most));
  }
  return made;
}

/** Where a position on the x axis is drawn, in pixels from the chart's left edge. */
function xPixel(position, [min, max], width) {
  return MARGINS.left + ((position - min) / (max - min)) * (width - MARGINS.left - MARGINS.right);
}

/** Each label takes the first row in which it touches no other. A crowd that three rows cannot hold is thinned to one. */
function tickLabels(axis, range, width, rows = 3) {
  const taken = Array(rows).fill(-Infinity);
  const ticks = (axis.ticks ?? []).flatMap(({at, label}) => {
    const position = xPosition(axis, at);
    if (position < range[0] || position > range[1]) return [];
    const x = xPixel(position, range, width);
    const half = textWidth(label, 12) / 2 + 4;
    const middle = Math.max(half, Math.min(x, width - half));
    const row = taken.findIndex(end => end <= middle - half);
    if (row >= 0) taken[row] = middle + half;
    return [{label, x, middle, row}];
  });
  return rows > 1 && ticks.some(tick => tick.row < 0) ? tickLabels(axis, range, width, 1) : ticks;
}

function tickSeries(ticks, colours) {
  const renderItem = ({coordSys}) => {
    const y = coordSys.y + coordSys.height;
    const style = {align: 'center', fill: colours.faint, font: `12px ${colours.font}`};
    return {type: 'group', children: ticks.flatMap(({label, x, middle, row}) => [
      {type: 'line', shape: {x1: x, x2: x, y1: y, y2: y + 4}, style: {stroke: colours.faint}},
      ...(row < 0 ? [] : [{type: 'text', style: {...style, text: label, x: middle, y: y + 8 + row * TEXT_ROW}}]),
    ])};
  };
  return {type: 'custom', renderItem, data: [[NaN, NaN]], silent: true, tooltip: {show: false}};
}

/** Each span is the two ends of an interval, as [x, y] values. */
function whiskers(spans, colour, encode) {
  const renderItem = ({dataIndex}, api) => {
    const [[x1, y1], [x2, y2]] = spans[dataIndex].map(end => api.coord(end));
    const [dx, dy] = encode.x.length === 1 ? [4, 0] : [0, 4];
    const cap = (x, y) => ({x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy});
    const shapes = [{x1, y1, x2, y2}, cap(x1, y1), cap(x2, y2)];
    return {type: 'group', children: shapes.map(shape => ({type: 'line', shape, style: {stroke: colour, lineWidth: 1.5}}))};
  };
  return {type: 'custom', renderItem, encode, data: spans.map(span => span.flat()), clip: true, silent: true, z: 5};
}

function markSeries(marks, range, width, colours) {
  const [min, max] = range;
  const areas = [];
  const rules = [];
  for (const mark of marks) {
    const event = mark.kind === 'event';
    const color = event ? colours.bad : colours.faint;
    const text = {formatter: () => mark.tag, color, fontSize: 11};
    const [from, to] = [Math.max(mark.from, min), Math.min(mark.to, max)];
    if (to > from) {
      const room = xPixel(to, range, width) - xPixel(from, range, width);
      const opacity = {event: '24', unmeasured: '1c', measured: '00'}[mark.kind];
      const label = {...text, position: 'top', distance: 3, show: !event && room > textWidth(mark.tag, 11)};
      areas.push([{xAxis: from, itemStyle: {color: color + opacity}, label}, {xAxis: to}]);
    }
    // An event's name starts at its own line, a row above those of the phases.
    const label = {...text, show: event || mark.from === mark.to, distance: event ? 16 : 3, align: mark.align ?? 'center'};
    if (event || mark.from > min) rules.push({xAxis: from, lineStyle: {color, type: 'dashed', width: mark.from < min ? 0 : 1}, label});
  }
  return {type: 'line', data: [], markArea: {silent: true, data: areas}, markLine: {silent: true, symbol: 'none', precision: 6, data: rules}};
}

function pointText(point, unit) {
  const interval = point.low == null ? '' : ` (95%: ${formatNumber(point.low)} to ${formatNumber(point.high)})`;
  return `${formatNumber(point.y)} ${unit}${interval}${point.note ? `; ${point.note}` : ''}`;
}

function tooltip(colours, trigger, rows) {
  return {
    trigger, confine: true, transitionDuration: 0, backgroundColor: colours.page, borderColor: colours.rule,
    textStyle: {color: colours.ink},
    formatter: hovered => element('div', {className: 'tip'}, ...rows(hovered).map(row => element('div', {}, ...row))),
  };
}

/** Each line's point nearest to a position, where the line reaches that far. */
function nearestRows(chart, lines, position) {
  if (chart.kind === 'partitions') return partitionRows(lines, position);
  const distance = point => Math.abs(xPosition(chart.x, point.x) - position);
  return lines.flatMap(line => {
    const places = line.points.map(point => xPosition(chart.x, point.x));
    if (position < Math.min(...places) || position > Math.max(...places)) return [];
    const point = line.points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (point.y == null) return [];
    return [[swatch(line), `${line.name} at ${xText(chart.x, point.x)}: `, element('b', {}, pointText(point, chart.y.unit))]];
  });
}

function barRow(chart, {name, points: [whole, ...parts]}) {
  const shares = parts.map(part => element('div', {}, `${part.note}: ${formatNumber(part.y)}`));
  return [`${name}: `, element('b', {}, pointText(whole, chart.y.unit)), ...shares];
}

function lineSeries(chart, line, colours) {
  const color = colours.series(line.colour);
  const dotted = !['time', 'nines'].includes(chart.x.scale);
  const data = line.points.map((point, i) => {
    const value = [xPosition(chart.x, point.x), point.y];
    const alone = line.points[i - 1]?.y == null && line.points[i + 1]?.y == null;
    if (!dotted && !alone && !point.hollow) return value;
    const label = {show: dotted && !point.hollow && Boolean(point.label), formatter: () => point.label, color: colours.ink, fontSize: 11};
    return {value, label, symbol: 'circle', itemStyle: {color: point.hollow ? colours.page : color, borderColor: color, borderWidth: 1.5}};
  });
  const lineStyle = {width: dotted ? 2 : 1.6, type: line.dash ? dashes(line) : 'solid'};
  const spans = line.points.filter(point => point.low != null)
    .map(point => [point.low, point.high].map(y => [xPosition(chart.x, point.x), y]));
  return [
    // Without a zlevel, ECharts 5.3 warns on the console when a line is hovered.
    {type: 'line', name: line.name, data, color, lineStyle, symbol: 'none', symbolSize: dotted ? 7 : 5, zlevel: 0,
      labelLayout: {hideOverlap: true}, emphasis: {disabled: true}},
    ...(spans.length ? [whiskers(spans, color, {x: [0], y: [1, 3]})] : []),
  ];
}

function bounds(chart, kind) {
  return (chart.marks ?? []).filter(mark => mark.kind === kind);
}

/** The unseen point makes the y axis reach the line. */
function yBoundSeries(mark, range, {faint: color}) {
  const rule = {yAxis: mark.from, lineStyle: {color, type: 'dashed'}, label: {formatter: () => mark.label, color, fontSize: 11, position: 'insideStartTop'}};
  return {type: 'line', data: [[range[0], mark.from]], symbol: 'none', silent: true, markLine: {silent: true, symbol: 'none', precision: 6, data: [rule]}};
}

function fullRange(chart) {
  const places = [...chart.lines.flatMap(line => line.points.map(point => xPosition(chart.x, point.x))), ...bounds(chart, 'xBound').map(mark => mark.from)];
  const max = places.reduce((a, b) => Math.max(a, b), -Infinity);
  if (!chart.x.ticks?.length) return [chart.x.start ?? 0, (chart.x.end ?? max * 1.04) || 1];
  const min = Math.min(...places);
  const margin = (max - min) * 0.05 || 1;
  return [min - margin, max + margin];
}

/** Keeps one point beyond each end, so that a zoomed line reaches the edges and the y axis fits what is seen. */
function within(chart, line, [min, max]) {
  const place = i => xPosition(chart.x, (line.points[i] ?? {}).x);
  return {...line, points: line.points.filter((_, i) => !(place(i + 1) <= min || place(i - 1) >= max))};
}

function lineOptions(chart, shown, zoom, width, colours) {
  const range = zoom ?? fullRange(chart);
  const lines = shown.map(line => within(chart, line, range));
  const values = lines.flatMap(line => line.points.flatMap(point => [point.y, point.low, point.high])).filter(y => y != null);
  const ticks = tickLabels(chart.x, range, width);
  const lower = TEXT_ROW * Math.max(0, ...ticks.map(tick => tick.row));
  return {
    grid: {...MARGINS, top: 44, bottom: 42 + lower},
    xAxis: {...xAxis(chart.x, range, width, colours), nameGap: 26 + lower},
    yAxis: {...yAxis(chart.y, [...values, ...bounds(chart, 'yBound').map(mark => mark.from)], colours), nameGap: 30},
    tooltip: tooltip(colours, 'axis', hovered => nearestRows(chart, lines, hovered[0].axisValue)),
    series: [
      ...lines.flatMap(line => lineSeries(chart, line, colours)),
      markSeries(chartMarks(chart, shown, range, width).marks, range, width, colours),
      ...bounds(chart, 'yBound').map(mark => yBoundSeries(mark, range, colours)),
      ...(ticks.length ? [tickSeries(ticks, colours)] : []),
    ],
  };
}

function barValue(chart, {points: [point]}) {
  return `${formatNumber(point.y)} ${chart.y.unit}` + (point.label ? ` (${point.label})` : '');
}

/** Each bar's name, in as many rows as it needs beside the value. */
function barNames(chart, width) {
  return chart.lines.map(line => wrap(line.name, Math.max(80, width - 48 - 1.1 * textWidth(barValue(chart, line), 13)), 13));
}

/** The height that names of several rows add to each bar. */
function barRise(chart, width) {
  return TEXT_ROW * Math.max(0, ...barNames(chart, width).map(rows => rows.length - 1));
}

/** The parts that bars are stacked from, as a legend's entries. */
function barParts(chart) {
  return (chart.x.ticks ?? []).map(({at, label}) => ({name: label, colour: at}));
}

/** A bar's first point is its whole, and any others are its parts. */
function partSeries(chart, lines, colours) {
  return barParts(chart).map(({name, colour}) => ({
    type: 'bar', name, stack: 'parts', barWidth: 14, color: colours.series(colour),
    data: lines.map(({points: [whole, ...parts]}) =>
      ({value: parts.find(part => part.x === colour)?.y ?? 0, itemStyle: {opacity: whole.hollow ? 0.4 : 1}})),
  }));
}

/** One bar a line, with its name and value above it, where a long name has room even on a phone. */
function barOptions(chart, lines, width, colours) {
  const points = lines.map(line => line.points[0]);
  const names = barNames(chart, width);
  const rise = barRise(chart, width);
  const caption = ({dataIndex, coordSys}, api) => {
    const y = api.coord([0, dataIndex])[1] - 25;
    const style = {fill: colours.ink, font: `13px ${colours.font}`};
    const value = {text: barValue(chart, lines[dataIndex]), x: coordSys.x + coordSys.width, y, align: 'right', font: `600 ${style.font}`};
    const name = names[dataIndex].map((text, row, rows) => ({text, x: coordSys.x + 2, y: y - TEXT_ROW * (rows.length - 1 - row)}));
    return {type: 'group', children: [...name, value].map(text => ({type: 'text', style: {...style, ...text}}))};
  };
  const bars = lines.map((line, i) => {
    const color = colours.series(line.colour);
    return {value: points[i].y, itemStyle: points[i].hollow ? {color: colours.page, borderColor: color, borderWidth: 1.5} : {color}};
  });
  const spans = points.flatMap((point, i) => (point.low == null ? [] : [[[point.low, i], [point.high, i]]]));
  const x = axisStyle(colours);
  x.splitLine.show = false;
  x.axisLine.show = true;
  return {
    grid: {left: 6, right: 18, top: 20 + rise / 2, bottom: 42},
    xAxis: {...x, type: 'value', min: 0, name: chart.y.unit, nameLocation: 'middle', nameGap: 26, splitNumber: width < 600 ? 3 : 5},
    yAxis: {type: 'category', inverse: true, show: false, data: lines.map((_, i) => i)},
    tooltip: tooltip(colours, 'item', ({dataIndex}) => [barRow(chart, lines[dataIndex])]),
    series: [
      ...(barParts(chart).length ? partSeries(chart, lines, colours) : [{type: 'bar', data: bars, barWidth: 14}]),
      {type: 'custom', renderItem: caption, data: lines.map((_, i) => [0, i]), silent: true},
      whiskers(spans, colours.ink, {x: [0, 2], y: [1]}),
    ],
  };
}

function chartHeight(chart, width) {
  if (chart.kind === 'bars') return 62 + 44 * chart.lines.length + barRise(chart, width) * (chart.lines.length + 0.5);
  if (chart.kind === 'partitions') return partitionHeight(chart);
  return chart.x.scale === 'time' ? 200 : 320;
}

function chartOptions(chart, lines, zoom, width) {
  const colours = theme();
  const overAxis = chart.kind === 'partitions' ? partitionOptions : lineOptions;
  const options = chart.kind === 'bars' ? barOptions(chart, lines, width, colours) : overAxis(chart, lines, zoom, width, colours);
  return {...options, animation: false, textStyle: {fontFamily: colours.font}};
}
