// One chart on the page, with its caption, legend, zoom and export. It is drawn only once its fold is open.
'use strict';

const MIN_DRAG_PIXELS = 8;
const KEYS = 'Left and right arrows read the values; + and − zoom; Escape shows everything.';

class Figure {
  static all = new Set();

  /** Figures that share a zoom object move together. Controls go in the caption. Hidden lines go by their names. */
  constructor(node, chart, zoom = {range: null}, controls = [], hidden = new Set()) {
    Object.assign(this, {node, zoom, hidden, drawn: null, cursor: null});
    this.title = element('b', {});
    this.plot = element('div', {className: 'plot', role: 'application', tabIndex: 0, ariaRoleDescription: 'chart'});
    this.readout = element('div', {className: 'readout screen', ariaLive: 'polite'});
    this.legend = element('div', {className: 'legend'});
    this.note = element('p', {className: 'note'});
    this.reset = button('Reset zoom', 'Show everything', () => {
      this.plot.focus();
      this.zoomTo(null);
    });
    const exports = ['png', 'svg', 'csv'].map(format =>
      button(format.toUpperCase(), `Save as ${format.toUpperCase()}`, () => exportChart(this.chart, this.shown(), this.zoom.range, format)));
    const tools = element('span', {className: 'screen'}, ...controls, this.reset, ...exports);
    node.append(element('figcaption', {}, this.title, tools), this.plot, this.readout, this.legend, this.note);
    this.chart = chart;
    if (chart.kind !== 'bars') this.zoomOnDrag();
    this.readOnKeys();
    Figure.all.add(this);
  }

  /** Draws the figures that pass the test, and forgets those that have left the page. */
  static drawAll(test = () => true) {
    for (const figure of Figure.all) {
      if (!figure.node.isConnected) {
        figure.drawn?.dispose();
        Figure.all.delete(figure);
      } else if (test(figure)) {
        figure.draw();
      }
    }
  }

  shown() {
    return this.chart.lines.filter(line => !this.hidden.has(line.name));
  }

  draw() {
    this.stale = this.node.closest('details:not([open])') !== null;
    if (this.stale) return;
    const {chart, plot} = this;
    const width = this.node.clientWidth;
    const size = {width, height: chartHeight(chart, width)};
    this.title.textContent = plot.ariaLabel = chart.title;
    this.reset.hidden = !this.zoom.range;
    this.drawLegend();
    this.drawn ??= echarts.init(plot, null, {renderer: 'svg', ...size});
    this.drawn.resize(size);
    this.drawPlot();
  }

  /** Leaves the legend as it is, and the focus in it. */
  drawPlot() {
    const view = [this.chart, this.shown(), this.zoom.range, this.drawn.getWidth()];
    this.note.textContent = chartNote(...view);
    this.drawn.setOption(chartOptions(...view), true);
  }

  /** The lines that are held in reserve are listed in a fold. */
  drawLegend() {
    const {chart, legend} = this;
    const distinct = chart.lines.filter((line, i) => chart.lines.findIndex(other => other.name === line.name) === i);
    const named = chart.kind === 'bars' ? [] : distinct.filter(line => line.name.toLowerCase() !== chart.title.toLowerCase());
    const entries = reserve => named.filter(line => Boolean(line.reserve) === reserve).map(line => this.legendEntry(line));
    const more = entries(true);
    const fold = element('details', {open: Boolean(legend.querySelector('[open]'))},
      element('summary', {}, `${more.length} more, with lower peaks, hidden at first`), element('div', {className: 'legend'}, ...more));
    const parts = chart.kind === 'bars' ? barParts(chart).map(part => element('span', {className: 'part-key'}, swatch(part), part.name)) : [];
    legend.replaceChildren(...parts, ...entries(false), ...(more.length ? [fold] : []));
  }

  legendEntry(line) {
    const entry = button(line.name, 'Show or hide', () => {
      if (!this.hidden.delete(line.name)) this.hidden.add(line.name);
      entry.ariaPressed = !this.hidden.has(line.name);
      this.drawPlot();
    });
    entry.ariaPressed = !this.hidden.has(line.name);
    entry.prepend(swatch(line));
    return entry;
  }

  range() {
    return this.zoom.range ?? fullRange(this.chart);
  }

  /** The places at which the keyboard can read values: each bar, or each x in view. */
  stops() {
    if (this.chart.kind === 'bars') return this.shown().map((_, i) => i);
    const [min, max] = this.range();
    const places = this.shown().flatMap(line => line.points.filter(point => point.y != null).map(point => xPosition(this.chart.x, point.x)));
    return [...new Set(places)].filter(place => place >= min && place <= max).sort((a, b) => a - b);
  }

  readAt(place) {
    if (place === undefined) return;
    const {chart, drawn} = this;
    this.cursor = place;
    const rows = chart.kind === 'bars' ? [barRow(chart, this.shown()[place])] : nearestRows(chart, this.shown(), place);
    this.readout.replaceChildren(...rows.map(row => element('div', {}, ...row)));
    if (chart.kind !== 'bars') this.plot.style.setProperty('--cursor', `${xPixel(place, this.range(), drawn.getWidth())}px`);
  }

  /** About the place being read, or else the middle. */
  zoomBy(factor) {
    if (this.chart.kind === 'bars') return;
    const [least, most] = fullRange(this.chart);
    const [min, max] = this.range();
    const span = (max - min) * factor;
    const from = Math.max(least, Math.min((this.cursor ?? (min + max) / 2) - span / 2, most - span));
    this.zoomTo(span >= most - least ? null : [from, from + span]);
    this.readAt(this.cursor ?? undefined);
  }

  readOnKeys() {
    const {plot} = this;
    const actions = {
      'ArrowRight': () => this.readAt(this.stops().find(place => this.cursor === null || place > this.cursor)),
      'ArrowLeft': () => this.readAt(this.stops().findLast(place => this.cursor === null || place < this.cursor)),
      'Home': () => this.readAt(this.stops()[0]),
      'End': () => this.readAt(this.stops().at(-1)),
      '+': () => this.zoomBy(0.5),
      '=': () => this.zoomBy(0.5),
      '-': () => this.zoomBy(2),
      'Escape': () => this.zoomBy(Infinity),
    };
    plot.onkeydown = event => {
      if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      actions[event.key]();
    };
    plot.onfocus = () => this.readout.replaceChildren(plot.matches(':focus-visible') ? KEYS : '');
    plot.onblur = () => {
      this.cursor = null;
      this.readout.replaceChildren();
      plot.style.removeProperty('--cursor');
    };
  }

  zoomTo(range) {
    this.zoom.range = range;
    Figure.drawAll(figure => figure.zoom === this.zoom);
  }

  /** A sideways drag, by mouse or finger. The wheel and upward swipes are left to scroll the page. */
  zoomOnDrag() {
    const {plot} = this;
    const band = element('div', {className: 'selection'});
    const pixel = event => event.clientX - plot.getBoundingClientRect().left;
    const span = event => [start, pixel(event)].sort((a, b) => a - b);
    let start = null;
    const stop = () => {
      start = null;
      band.remove();
    };
    plot.onpointerdown = event => {
      start = event.button === 0 ? pixel(event) : null;
      // Captured, a drag goes on past the chart's edge.
      if (start !== null) plot.setPointerCapture(event.pointerId);
    };
    plot.onpointermove = event => {
      if (start === null) return;
      const [from, to] = span(event).map(x => Math.max(0, Math.min(x, plot.clientWidth)));
      Object.assign(band.style, {left: `${from}px`, width: `${to - from}px`});
      plot.append(band);
    };
    plot.onpointerup = event => {
      const [from, to] = start === null ? [0, 0] : span(event);
      stop();
      if (to - from < MIN_DRAG_PIXELS) return;
      const [min, max] = this.range();
      const [low, high] = [from, to].map(x => Math.min(max, Math.max(min, this.drawn.convertFromPixel({xAxisIndex: 0}, x))));
      if (high > low) this.zoomTo([low, high]);
    };
    plot.onpointercancel = stop;
    plot.ondblclick = () => this.zoomTo(null);
  }
}
