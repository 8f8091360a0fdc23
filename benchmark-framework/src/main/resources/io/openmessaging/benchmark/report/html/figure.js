// One chart on the page, with its caption, legend, zoom and export. It is drawn only once its fold is open.
'use strict';

const MIN_DRAG_PIXELS = 8;

class Figure {
  static all = new Set();

  /** Figures that share a zoom object move together. Controls go in the caption. */
  constructor(node, chart, zoom = {range: null}, controls = []) {
    Object.assign(this, {node, zoom, hidden: new Set(), drawn: null});
    this.title = element('b', {});
    this.plot = element('div', {className: 'plot', role: 'img'});
    this.legend = element('div', {className: 'legend'});
    this.note = element('p', {className: 'note'});
    this.reset = button('Reset zoom', 'Show everything', () => this.zoomTo(null));
    const exports = ['png', 'svg', 'csv'].map(format =>
      button(format.toUpperCase(), `Save as ${format.toUpperCase()}`, () => exportChart(this.chart, this.shown(), this.zoom.range, format)));
    const tools = element('span', {className: 'screen'}, ...controls, this.reset, ...exports);
    node.append(element('figcaption', {}, this.title, tools), this.plot, this.legend, this.note);
    this.chart = chart;
    if (chart.kind !== 'bars') this.zoomOnDrag();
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
    return this.chart.lines.filter(line => !this.hidden.has(line));
  }

  draw() {
    this.stale = this.node.closest('details:not([open])') !== null;
    if (this.stale) return;
    const {chart, plot} = this;
    const size = {width: this.node.clientWidth, height: chartHeight(chart)};
    this.title.textContent = plot.ariaLabel = chart.title;
    this.note.textContent = chart.note ?? '';
    this.reset.hidden = !this.zoom.range;
    const named = chart.kind === 'bars' ? [] : chart.lines.filter(line => line.name.toLowerCase() !== chart.title.toLowerCase());
    this.legend.replaceChildren(...named.map(line => this.legendEntry(line)));
    this.drawn ??= echarts.init(plot, null, {renderer: 'svg', ...size});
    this.drawn.resize(size);
    this.drawn.setOption(chartOptions(chart, this.shown(), this.zoom.range, size.width), true);
  }

  legendEntry(line) {
    const entry = button(line.name, 'Show or hide', () => {
      if (!this.hidden.delete(line)) this.hidden.add(line);
      this.draw();
    });
    entry.ariaPressed = !this.hidden.has(line);
    entry.prepend(swatch(line));
    return entry;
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
    };
    plot.onpointermove = event => {
      if (start === null) return;
      const [from, to] = span(event);
      Object.assign(band.style, {left: `${from}px`, width: `${to - from}px`});
      plot.append(band);
    };
    plot.onpointerup = event => {
      const [from, to] = start === null ? [0, 0] : span(event);
      stop();
      if (to - from < MIN_DRAG_PIXELS) return;
      const [min, max] = this.zoom.range ?? fullRange(this.chart);
      const [low, high] = [from, to].map(x => Math.min(max, Math.max(min, this.drawn.convertFromPixel({xAxisIndex: 0}, x))));
      if (high > low) this.zoomTo([low, high]);
    };
    plot.onpointercancel = plot.onpointerleave = stop;
    plot.ondblclick = () => this.zoomTo(null);
  }
}
