// Saves a chart as a picture with its title and legend, or as the numbers that it shows.
'use strict';

const EXPORT_WIDTH = 960;

function save(name, url) {
  element('a', {href: url, download: name.replace(/[^\p{L}\p{N}.]+/gu, '-')}).click();
}

function dataUrl(type, text) {
  return `data:${type};charset=utf-8,${encodeURIComponent(text)}`;
}

function pictureUrl(chart, lines, zoom, format) {
  const colours = theme();
  const options = chartOptions(chart, lines, zoom, EXPORT_WIDTH);
  const names = (chart.kind === 'bars' ? barParts(chart) : lines).map(line => line.name);
  const note = wrap(chartNote(chart, lines, zoom, EXPORT_WIDTH), EXPORT_WIDTH - 20, 12).filter(row => row);
  const [above, below] = [34 + TEXT_ROW * note.length, 8 + 20 * names.length];
  const holder = element('div', {});
  const picture = echarts.init(holder, null, {
    renderer: format === 'svg' ? 'svg' : 'canvas', width: EXPORT_WIDTH, height: above + chartHeight(chart, EXPORT_WIDTH) + below,
  });
  picture.setOption({
    ...options,
    backgroundColor: colours.page,
    title: {text: chart.title, textStyle: {color: colours.ink, fontSize: 16}, subtext: note.join('\n'), subtextStyle: {color: colours.faint}},
    legend: {data: names, orient: 'vertical', left: 8, bottom: 4, itemGap: 6, itemHeight: 12, textStyle: {color: colours.ink}},
    grid: {...options.grid, top: options.grid.top + above, bottom: options.grid.bottom + below},
  });
  // The browser's serialiser escapes names, which the library's own does not.
  const url = format === 'svg'
    ? dataUrl('image/svg+xml', new XMLSerializer().serializeToString(holder.querySelector('svg')))
    : picture.getDataURL({pixelRatio: 2});
  picture.dispose();
  return url;
}

/** A leading apostrophe keeps a spreadsheet from taking a name for a formula. */
function csvCell(value) {
  if (typeof value !== 'string') return value ?? '';
  return `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;
}

function csvUrl(chart, lines, zoom) {
  const overTime = chart.x.scale === 'time';
  const x = point => (chart.x.scale === 'nines' ? 100 - 100 / 10 ** point.x : chart.x.ticks?.length ? xText(chart.x, point.x) : point.x);
  const inView = point => !zoom || (xPosition(chart.x, point.x) >= zoom[0] && xPosition(chart.x, point.x) <= zoom[1]);
  const marked = (line, point) => [false, true].map(event => (line.marks ?? [])
    .filter(mark => isEvent(mark) === event && mark.from <= point.x && point.x < mark.to).map(mark => mark.label).join('; '));
  const rows = [
    ['series', overTime ? 'seconds' : axisTitle(chart.x), chart.y.unit, 'low', 'high', 'note', ...(overTime ? ['phase', 'event'] : [])],
    ...lines.flatMap(line => line.points.filter(inView).map(point =>
      [line.name, chart.kind === 'bars' ? null : x(point), point.y, point.low, point.high, point.note, ...(overTime ? marked(line, point) : [])])),
  ];
  return dataUrl('text/csv', rows.map(row => `${row.map(csvCell).join(',')}\r\n`).join(''));
}

function exportChart(chart, lines, zoom, format) {
  save(`${chart.title}.${format}`, format === 'csv' ? csvUrl(chart, lines, zoom) : pictureUrl(chart, lines, zoom, format));
}
