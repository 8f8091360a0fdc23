package io.openmessaging.benchmark.config.fork;

import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.Values;
import io.openmessaging.benchmark.spi.fork.ForkKey;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.util.List;
import java.util.Optional;

/** One fork's key, taken out of its file, and the means to say the same in our keys. */
public final class ForkEdit implements ForkKey.Edit {
    private final String key;
    private final Node value;
    private final Problems problems;
    private Node.Mapping file;

    ForkEdit(String key, Node value, Node.Mapping file, Problems problems) {
        this.key = key;
        this.value = value;
        this.file = file;
        this.problems = problems;
    }

    Node.Mapping file() {
        return file;
    }

    Node value() {
        return value;
    }

    String text() {
        return text(value);
    }

    static String text(Node node) {
        if (node instanceof Node.Scalar scalar) {
            return Values.trim(scalar.text());
        }
        throw new IllegalArgumentException("expected one value");
    }

    @Override
    public double number() {
        return number(value);
    }

    static double number(Node node) {
        return Quantities.number(Values.count(text(node))).doubleValue();
    }

    @Override
    public double numberOf(String other, double fallback) {
        return file.find(other).map(ForkEdit::number).orElse(fallback);
    }

    @Override
    public boolean isOn() {
        return Quantities.flag(text());
    }

    static List<Node> items(Node node) {
        if (node instanceof Node.Sequence list) {
            return list.items();
        }
        throw new IllegalArgumentException("expected a list");
    }

    Node.Scalar scalar(String text) {
        return Node.Scalar.of(text, value.place());
    }

    Node.Scalar scalar(double number) {
        return scalar(Numbers.exact(number));
    }

    /** Says it under our key. Where that is written too, an override wins over the file. */
    void rename(String ours, Node replacement) {
        Optional<Node> rival = file.find(ours);
        if (rival.isPresent() && isOverride(rival.get()) == isOverride(value)) {
            problems.error(value.place(), key + " and " + ours + " set the same thing; keep one");
        } else {
            overrule(ours, replacement);
        }
    }

    @Override
    public void rename(String ours, double number) {
        rename(ours, scalar(number));
    }

    @Override
    public void putPropertyIfAbsent(String block, String name, String text) {
        Node written = file.find(block).orElse(scalar(""));
        Node.PropertyBlock lines = Node.PropertyBlock.of(written);
        boolean misread = written instanceof Node.Scalar scalar && scalar.style() == Node.Style.JOINED;
        if (!misread && lines.lines().stream().noneMatch(line -> line.name().equals(name))) {
            put(block, lines.with(new Node.PropertyBlock.Line(name, text, lines.place())));
        }
    }

    /** For a key that stands beside ours in the fork's files, and wins there. */
    void overrule(String ours, Node replacement) {
        if (isOverride(value) || file.find(ours).filter(this::isOverride).isEmpty()) {
            put(ours, replacement);
        }
    }

    boolean isOverride(Node node) {
        return !node.place().source().equals(file.place().source());
    }

    void put(String ours, Node replacement) {
        file = file.with(ours, replacement);
    }

    @Override
    public void remove(String other) {
        file = file.without(other);
    }

    @Override
    public void warn(String message) {
        problems.warning(value.place(), key + ": " + message);
    }

    /** Only a file may hold a key that changes nothing. */
    @Override
    public void ignore(String reason) {
        if (value.place().isFlag()) {
            problems.error(value.place(), key + " changes nothing here; " + reason);
        } else {
            warn("ignored; " + reason);
        }
    }

    @Override
    public void refuse(String message) {
        problems.error(value.place(), key + " is not supported: " + message);
    }
}
