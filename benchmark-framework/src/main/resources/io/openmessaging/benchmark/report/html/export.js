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
  const names = chart.kind === 'bars' ? [] : lines.map(line => line.name);
  const [above, below] = [34, 8 + 20 * names.length];
  const holder = element('div', {});
  const picture = echarts.init(holder, null, {
    renderer: format === 'svg' ? 'svg' : 'canvas', width: EXPORT_WIDTH, height: above + chartHeight(chart) + below,
  });
  picture.setOption({
    ...options,
    backgroundColor: colours.page,
    title: {text: chart.title, textStyle: {color: colours.ink, fontSize: 16}},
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

function csvUrl(chart, lines) {
  const x = point => (chart.x.scale === 'nines' ? 100 - 100 / 10 ** point.x : chart.x.ticks?.length ? xText(chart.x, point.x) : point.x);
  const rows = [
    ['series', chart.x.scale === 'time' ? 'seconds' : axisTitle(chart.x), chart.y.unit, 'low', 'high', 'note'],
    ...lines.flatMap(line => line.points.map(point =>
      [line.name, chart.kind === 'bars' ? null : x(point), point.y, point.low, point.high, point.note])),
  ];
  return dataUrl('text/csv', rows.map(row => `${row.map(csvCell).join(',')}\r\n`).join(''));
}

function exportChart(chart, lines, zoom, format) {
  save(`${chart.title}.${format}`, format === 'csv' ? csvUrl(chart, lines) : pictureUrl(chart, lines, zoom, format));
}
