// Turns a chart's description (see Chart.java) into ECharts options.
// A point is {x, y, low, high, hollow, label, note}; all but x and y are optional.
'use strict';

const TIME_STEPS = [0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400];
const LOG_SPREAD = 30;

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
  const made = {...style, type: 'value', min, max, name: axisTitle(axis), nameLocation: 'middle', nameGap: 26};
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
  if (log) {
    made.min = 10 ** Math.floor(Math.log10(least));
    made.max = 10 ** Math.ceil(Math.log10(most));
  }
  return made;
}

/** Labels at the swept values themselves, leaving out any that would touch the one before. */
function tickSeries(axis, colours) {
  const renderItem = ({coordSys}, api) => {
    const children = [];
    let taken = -Infinity;
    for (const tick of axis.ticks) {
      const x = api.coord([xPosition(axis, tick.at), 1])[0];
      const y = coordSys.y + coordSys.height;
      const half = tick.label.length * 3.5 + 4;
      if (x < coordSys.x || x > coordSys.x + coordSys.width) continue;
      children.push({type: 'line', shape: {x1: x, x2: x, y1: y, y2: y + 4}, style: {stroke: colours.faint}});
      if (x - half < taken) continue;
      taken = x + half;
      const style = {text: tick.label, x, y: y + 8, align: 'center', fill: colours.faint, font: `12px ${colours.font}`};
      children.push({type: 'text', style});
    }
    return {type: 'group', children};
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

function markSeries(marks, [min, max], width, colours) {
  const areas = [];
  const rules = [];
  for (const mark of marks.filter(each => (each.to ?? each.from) >= min && each.from <= max)) {
    const color = mark.kind === 'event' ? colours.bad : colours.faint;
    // Events are named a row above the phases that they lie over.
    const text = {formatter: () => mark.label, color, fontSize: 11, distance: mark.kind === 'event' ? 16 : 3};
    const [from, to] = [Math.max(mark.from, min), Math.min(mark.to ?? mark.from, max)];
    if (to > from) {
      const room = ((to - from) / (max - min)) * width;
      const opacity = {event: '24', unmeasured: '1c', measured: '00'}[mark.kind];
      const label = {...text, position: 'top', show: mark.kind === 'event' || room > mark.label.length * 6};
      areas.push([{xAxis: from, itemStyle: {color: color + opacity}, label}, {xAxis: to}]);
    }
    if (mark.from > min) {
      rules.push({xAxis: mark.from, lineStyle: {color, type: 'dashed'}, label: {...text, show: to === from}});
    }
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
  const distance = point => Math.abs(xPosition(chart.x, point.x) - position);
  return lines.flatMap(line => {
    const places = line.points.map(point => xPosition(chart.x, point.x));
    if (position < Math.min(...places) || position > Math.max(...places)) return [];
    const point = line.points.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    if (point.y == null) return [];
    return [[swatch(line), `${line.name} at ${xText(chart.x, point.x)}: `, element('b', {}, pointText(point, chart.y.unit))]];
  });
}

function lineSeries(chart, line, colours) {
  const color = colours.series(line.colour);
  const dotted = !['time', 'nines'].includes(chart.x.scale);
  const data = line.points.map((point, i) => {
    const value = [xPosition(chart.x, point.x), point.y];
    const alone = line.points[i - 1]?.y == null && line.points[i + 1]?.y == null;
    if (!dotted && !alone && !point.hollow) return value;
    return {value, symbol: 'circle', itemStyle: {color: point.hollow ? colours.page : color, borderColor: color, borderWidth: 1.5}};
  });
  const lineStyle = {width: dotted ? 2 : 1.6, type: DASHES[(line.dash ?? 0) % DASHES.length]};
  const spans = line.points.filter(point => point.low != null)
    .map(point => [point.low, point.high].map(y => [xPosition(chart.x, point.x), y]));
  return [
    // Without a zlevel, ECharts 5.3 warns on the console when a line is hovered.
    {type: 'line', name: line.name, data, color, lineStyle, symbol: 'none', symbolSize: dotted ? 7 : 5, zlevel: 0, emphasis: {disabled: true}},
    ...(spans.length ? [whiskers(spans, color, {x: [0], y: [1, 3]})] : []),
  ];
}

function fullRange(chart) {
  const places = chart.lines.flatMap(line => line.points.map(point => xPosition(chart.x, point.x)));
  const max = places.reduce((a, b) => Math.max(a, b), -Infinity);
  if (!chart.x.ticks?.length) return [0, (chart.x.end ?? max * 1.04) || 1];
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
  return {
    grid: {left: 52, right: 22, top: 40, bottom: 42},
    xAxis: xAxis(chart.x, range, width, colours),
    yAxis: {...yAxis(chart.y, values, colours), nameGap: 22},
    tooltip: tooltip(colours, 'axis', hovered => nearestRows(chart, lines, hovered[0].axisValue)),
    series: [
      ...lines.flatMap(line => lineSeries(chart, line, colours)),
      markSeries(chart.marks ?? [], range, width - 74, colours),
      ...(chart.x.ticks?.length ? [tickSeries(chart.x, colours)] : []),
    ],
  };
}

/** One bar a line, with its name and value above it, where a long name has room even on a phone. */
function barOptions(chart, lines, width, colours) {
  const points = lines.map(line => line.points[0]);
  const caption = ({dataIndex, coordSys}, api) => {
    const point = points[dataIndex];
    const style = {y: api.coord([0, dataIndex])[1] - 25, fill: colours.ink, font: `13px ${colours.font}`};
    const value = `${formatNumber(point.y)} ${chart.y.unit}` + (point.label ? ` (${point.label})` : '');
    const room = coordSys.width - value.length * 7.5 - 8;
    return {type: 'group', children: [
      {type: 'text', style: {...style, x: coordSys.x + 2, text: lines[dataIndex].name, width: room, overflow: 'truncate'}},
      {type: 'text', style: {...style, x: coordSys.x + coordSys.width, text: value, align: 'right', font: `600 ${style.font}`}},
    ]};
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
    grid: {left: 6, right: 18, top: 20, bottom: 42},
    xAxis: {...x, type: 'value', min: 0, name: chart.y.unit, nameLocation: 'middle', nameGap: 26, splitNumber: width < 600 ? 3 : 5},
    yAxis: {type: 'category', inverse: true, show: false, data: lines.map((_, i) => i)},
    tooltip: tooltip(colours, 'item', ({dataIndex}) => [[`${lines[dataIndex].name}: `, element('b', {}, pointText(points[dataIndex], chart.y.unit))]]),
    series: [
      {type: 'bar', data: bars, barWidth: 14},
      {type: 'custom', renderItem: caption, data: lines.map((_, i) => [0, i]), silent: true},
      whiskers(spans, colours.ink, {x: [0, 2], y: [1]}),
    ],
  };
}

function chartHeight(chart) {
  if (chart.kind === 'bars') return 62 + 44 * chart.lines.length;
  return chart.x.scale === 'time' ? 240 : 320;
}

function chartOptions(chart, lines, zoom, width) {
  const colours = theme();
  const options = chart.kind === 'bars' ? barOptions(chart, lines, width, colours) : lineOptions(chart, lines, zoom, width, colours);
  return {...options, animation: false, textStyle: {fontFamily: colours.font}};
}
