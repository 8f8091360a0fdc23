// The charts that overlay chosen runs: figures over time, and percentile curves. Traces.java writes their data.
'use strict';

const traces = JSON.parse(document.getElementById('traces').textContent);
const chosenRuns = new Set(traces.runs.filter(run => run.chosen));
const severalWorkloads = new Set(traces.runs.map(run => run.workload)).size > 1;
const readersChoices = new Map();

/** What the reader has opened, picked, hidden or zoomed outlives the charts, which are built anew for other runs. */
function choice(path, first) {
  const key = JSON.stringify(path);
  if (!readersChoices.has(key)) readersChoices.set(key, first);
  return readersChoices.get(key);
}

/** A run keeps its colour; dashes tell apart the runs of a chart that share one. */
function runLook(run, runs) {
  const twins = runs.filter(other => other.colour % COLOURS === run.colour % COLOURS);
  return {name: run.name, colour: run.colour, dash: twins.indexOf(run)};
}

/** Runs that warmed up for different times are laid over each other from where their measured times start. */
function timeShift(run, runs) {
  return runs.every(other => other.measuredFrom === run.measuredFrom) ? 0 : run.measuredFrom;
}

/** A point stands in the middle of the time that it covers. A span is work too short for the points to show. */
function timeLine({values, step, spans = []}, run, runs) {
  const shift = timeShift(run, runs);
  const points = [
    ...values.map((y, i) => ({x: (i * step + Math.min((i + 1) * step, run.end)) / 2, y}))
      .filter(({x}) => !spans.some(span => x >= span.from && x <= span.to)),
    ...spans.flatMap(({from, to, value}) => [from, to].map(x => ({x, y: value, note: `mean over ${formatNumber(to - from)} s`}))),
  ];
  return {
    points: points.sort((a, b) => a.x - b.x).map(point => ({...point, x: point.x - shift})),
    marks: run.marks.map(mark => ({...mark, from: mark.from - shift, to: mark.to - shift})),
  };
}

function curveLine(curve) {
  return {points: curve.points.map(([x, y]) => (x > curve.trusted ? {x, y, hollow: true, note: 'too few samples'} : {x, y}))};
}

function timeChart(panel, lines, members, runs) {
  const step = Math.max(...members.flatMap(member => runs.map(run => run.series[member.id]?.step ?? 0)));
  const start = Math.min(0, ...runs.map(run => -timeShift(run, runs)));
  const end = Math.max(...runs.map(run => run.end - timeShift(run, runs)));
  return {
    x: {scale: 'time', label: start < 0 ? 'From the start of the measured time' : '', unit: end >= 3600 ? 'h:min:s' : 'min:s', start, end},
    y: {scale: panel.unit === 'ms' ? 'auto' : 'linear', unit: panel.unit},
    note: step > 1.5 ? `A point covers up to ${formatNumber(step)} s: the worst interval for a percentile or maximum, otherwise the mean.` : '',
  };
}

function curveChart(panel, lines) {
  const doubtful = lines.some(line => line.points.some(point => point.hollow));
  return {
    x: {scale: 'nines', label: 'Percentile', unit: ''},
    y: {scale: 'auto', unit: 'ms'},
    note: doubtful ? 'Hollow points have fewer than ten samples beyond them. The last is the maximum.' : '',
  };
}

const timeZoom = runs => choice(['zoom', runs[0].workload], {range: null});
const OVER_TIME = {field: 'series', line: timeLine, chart: timeChart, zoom: timeZoom};
const CURVES = {field: 'curves', line: curveLine, chart: curveChart, zoom: () => ({range: null})};

function membersOf(kind, panel, runs) {
  return panel.members.filter(member => runs.some(run => member.id in run[kind.field]));
}

/** One run shows a panel's members together, up to one of each colour. Several runs show one member, picked in the caption. */
function panelFigure(kind, panel, runs, sources) {
  // Where there are colours enough, a stream or a disk keeps its own throughout a group of charts.
  const colour = (member, i) => (panel.bySource && sources.length <= COLOURS ? sources.indexOf(member.label) : i);
  const line = (run, member) => kind.line(run[kind.field][member.id], run, runs);
  const having = member => runs.filter(run => member.id in run[kind.field]);
  const members = membersOf(kind, panel, runs);
  const peaks = new Map(members.map(member =>
    [member, Math.max(...having(member).map(run => Math.max(...line(run, member).points.map(point => point.y ?? 0))))]));
  const highestFirst = [...members].sort((a, b) => peaks.get(b) - peaks.get(a));
  const reserve = runs.length > 1 ? [] : highestFirst.slice(COLOURS);
  const first = members.find(member => member.judged) ?? (panel.bySource ? highestFirst : members)[0];
  const place = [kind.field, runs[0].workload, panel.members[0].id];
  const picked = choice(['series', ...place], {member: first});
  const describe = member => {
    const overlaid = runs.length > 1 || (traces.runs.length > 1 && members.length === 1);
    const lines = overlaid
      ? having(member).map(run => ({...runLook(run, runs), ...line(run, member)}))
      : (reserve.length ? highestFirst : members).map((each, i) => ({
        name: each.label, colour: colour(each, i), dash: each.dash + Math.floor(i / COLOURS), reserve: i >= COLOURS, ...line(runs[0], each),
      }));
    const title = overlaid ? member.title : panel.title + (traces.runs.length > 1 ? `: ${runs[0].name}` : '');
    return {kind: 'lines', title, lines, ...kind.chart(panel, lines, overlaid ? [member] : members, runs)};
  };
  const shown = members.includes(picked.member) ? picked.member : first;
  const options = members.map(member => element('option', {selected: member === shown}, member.label));
  const select = element('select', {ariaLabel: `Series of ${panel.title}`}, ...options);
  const hidden = choice(['hidden', ...place, runs.length > 1], new Set(reserve.map(member => member.label)));
  const controls = runs.length > 1 && members.length > 1 ? [select] : [];
  const figure = new Figure(element('figure', {}), describe(shown), kind.zoom(runs), controls, hidden);
  select.onchange = () => {
    picked.member = members[select.selectedIndex];
    figure.chart = describe(picked.member);
    figure.draw();
  };
  return figure.node;
}

/** One for each run that had faults, on the time axis of the charts around them. */
function partitionFigures(runs) {
  const {x} = timeChart({}, [], [], runs);
  return runs.filter(run => run.partitions).map(run => {
    const chart = partitionChart(run, timeShift(run, runs), traces.runs.length > 1 ? `Partitions: ${run.name}` : 'Partitions', x);
    return new Figure(element('figure', {}), chart, timeZoom(runs), [], choice(['hidden', 'partitions', run.name], new Set())).node;
  });
}

/** Its content is built when it is first open. */
function lazyFold(path, heading, open, content) {
  const state = choice(['fold', ...path], {open});
  const fold = element('details', {open: state.open}, element('summary', {}, ...heading));
  const fill = () => {
    state.open = fold.open;
    if (fold.open && fold.children.length === 1) fold.append(...content());
  };
  fill();
  fold.ontoggle = () => {
    fill();
    Figure.drawAll(figure => !figure.drawn && fold.contains(figure.node));
  };
  return fold;
}

/** The groups that these runs have data for. Those with a title are folded, and all of them together among several workloads. */
function groupNodes(kind, groups, runs) {
  const path = [kind.field, runs[0].workload];
  const present = groups.map(group => ({...group, panels: group.panels.filter(panel => membersOf(kind, panel, runs).length)}))
    .filter(group => group.panels.length);
  const node = group => {
    const sources = [...new Set(group.panels.filter(panel => panel.bySource).flatMap(panel => panel.members.map(member => member.label)))];
    const figures = () => {
      const charts = group.panels.map(panel => panelFigure(kind, panel, runs, sources));
      // Under the latency, which they explain.
      if (group.stacked) charts.splice(group.panels.findIndex(panel => panel.unit === 'ms') + 1, 0, ...partitionFigures(runs));
      return [element('div', {className: group.stacked ? 'stack' : 'grid'}, ...charts)];
    };
    const count = element('small', {}, ` ${group.panels.length} chart${group.panels.length === 1 ? '' : 's'}`);
    return group.title ? lazyFold([...path, group.title], [group.title, count], group.open, figures) : figures()[0];
  };
  const closed = present.filter(group => !group.open);
  if (!severalWorkloads || closed.length < 2) return present.map(node);
  return [...present.filter(group => group.open).map(node), lazyFold([...path, ''], ['Every other series'], false, () => closed.map(node))];
}

/** Each workload has charts of its own, since runs of different ones do not compare. */
function fillSlot(id, kind, groups) {
  const slot = document.getElementById(id);
  if (!slot) return;
  const runs = traces.runs.filter(run => chosenRuns.has(run) && Object.keys(run[kind.field]).length);
  slot.replaceChildren(...[...new Set(runs.map(run => run.workload))].flatMap(workload => {
    const alike = runs.filter(run => run.workload === workload);
    const nodes = () => groupNodes(kind, groups, alike);
    const open = alike.some(run => run.leads || !run.chosen);
    return severalWorkloads ? lazyFold([kind.field, workload], [element('b', {}, workload)], open, nodes) : nodes();
  }));
  if (!runs.length) slot.replaceChildren(element('p', {className: 'note'}, 'No chosen run has any of these.'));
  Figure.drawAll(figure => slot.contains(figure.node));
}

function showTraces() {
  fillSlot('time-charts', OVER_TIME, traces.overTime);
  fillSlot('curve-charts', CURVES, traces.curves);
}

function zoomToMeasuredTime() {
  for (const workload of new Set([...chosenRuns].map(run => run.workload))) {
    const runs = [...chosenRuns].filter(run => run.workload === workload);
    const ends = runs.flatMap(run => run.marks.filter(mark => mark.kind === 'measured')
      .flatMap(mark => [mark.from, mark.to].map(seconds => seconds - timeShift(run, runs))));
    if (ends.length) timeZoom(runs).range = [Math.min(...ends), Math.max(...ends)];
  }
  Figure.drawAll(figure => figure.chart.x.scale === 'time');
}

function showRunPicker() {
  const slot = document.getElementById('run-picker');
  if (!slot) return;
  slot.append(button('Zoom to the measured time', '', zoomToMeasuredTime));
  if (traces.runs.length < 2) return;
  const summary = element('summary', {});
  const count = () => {
    summary.textContent = `Choose the runs to draw (${chosenRuns.size} of ${traces.runs.length})`;
  };
  const boxes = traces.runs.map(run => {
    const onchange = () => {
      const origin = () => new Set([...chosenRuns].filter(other => other.workload === run.workload).map(other => other.measuredFrom)).size > 1;
      const before = origin();
      if (!chosenRuns.delete(run)) chosenRuns.add(run);
      // A zoom means another stretch once the axis starts elsewhere.
      if (origin() !== before) timeZoom([run]).range = null;
      count();
      showTraces();
    };
    return element('label', {}, element('input', {type: 'checkbox', checked: run.chosen, onchange}), ' ', run.name);
  });
  count();
  slot.append(element('details', {}, summary, element('div', {className: 'picker'}, ...boxes)));
}
