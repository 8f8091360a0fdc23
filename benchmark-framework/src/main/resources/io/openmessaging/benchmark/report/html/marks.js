// Which phases and events a chart shows, and what it must say of them. A line over time carries its run's marks.
'use strict';

function isEvent(mark) {
  return mark.kind === 'event';
}

function sameMark(a, b) {
  return a.label === b.label && Math.abs(a.from - b.from) < 1;
}

/** The phases of the shown run that began first, with a note if another's measured ones lie elsewhere. */
function phaseMarks(lines) {
  if (!lines.length) return {marks: [], note: ''};
  const start = line => Math.min(...line.marks.map(mark => mark.from));
  const owner = lines.reduce((a, b) => (start(b) < start(a) ? b : a));
  const measured = line => line.marks.filter(mark => mark.kind === 'measured').map(mark => [mark.label, mark.from, mark.to]).join();
  const note = lines.every(line => measured(line) === measured(owner)) ? '' : `The phases are those of ${owner.name}.`;
  return {marks: owner.marks.filter(mark => !isEvent(mark)), note};
}

/** Each mark's tag is its label. Where one event's would reach the next event, all are numbered, and the note names them. */
function chartMarks(chart, shown, range, width) {
  const inView = mark => mark.kind !== 'yBound' && mark.to >= range[0] && mark.from <= range[1];
  const traced = shown.filter(line => line.marks);
  const phases = phaseMarks(traced);
  const all = [...chart.marks ?? [], ...phases.marks, ...traced.flatMap(line => line.marks.filter(isEvent))].filter(inView);
  const events = all.filter(isEvent)
    .filter((mark, i, marks) => marks.findIndex(other => sameMark(mark, other)) === i)
    .sort((a, b) => a.from - b.from);
  const left = mark => (mark ? xPixel(Math.max(mark.from, range[0]), range, width) : width);
  const overruns = events.some((mark, i) => left(mark) + textWidth(mark.label, 11) + 4 > left(events[i + 1]));
  // A lone label can end at its line instead.
  const turned = overruns && events.length === 1 && textWidth(events[0].label, 11) < left(events[0]) - MARGINS.left;
  const crowded = overruns && !turned;
  const key = events.map((mark, i) => `${i + 1}: ${mark.label} at ${xText(chart.x, mark.from)}.`);
  return {
    marks: [
      ...all.filter(mark => !isEvent(mark)).map(mark => ({...mark, tag: mark.label})),
      ...events.map((mark, i) => ({...mark, tag: crowded ? String(i + 1) : mark.label, align: turned ? 'right' : 'left'})),
    ],
    note: [phases.note, ...(crowded ? key : [])].join(' ').trim(),
  };
}

/** All that is said under a chart, on the page and in a picture. */
function chartNote(chart, shown, zoom, width) {
  const marks = chart.kind === 'bars' ? '' : chartMarks(chart, shown, zoom ?? fullRange(chart), width).note;
  return `${marks} ${chart.note ?? ''}`.trim();
}
