package io.openmessaging.benchmark.config.file;

import static io.openmessaging.benchmark.spi.Key.Type.NUMBER;
import static io.openmessaging.benchmark.spi.Key.Type.PROPERTIES;
import static io.openmessaging.benchmark.spi.Key.Type.SECTION_LIST;
import static io.openmessaging.benchmark.spi.Key.Type.TEXT;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.config.value.Price;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Quantities;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prices by label, in one currency, so that they can change after the runs. */
public final class PriceList {
    private static final Key DATE = Key.of("date", TEXT, "When the prices held, as 2026-03-01.");
    private static final Key DISCOUNT = Key.of("discount", TEXT, "Taken off the price, such as `20%`.");
    private static final KeyTable ENTRY = new KeyTable(List.of(
            Key.of(
                    "labels",
                    PROPERTIES,
                    "The labels or swept values that a run must have. The entry that names most wins."),
            Key.of("perHour", NUMBER, "The list price of the whole system under test."),
            DISCOUNT,
            DATE));
    public static final KeyTable TABLE = new KeyTable(List.of(
            Key.of("currency", TEXT, "Such as EUR. A cent is a hundredth of it."),
            DATE,
            DISCOUNT,
            new Key(
                    "prices",
                    SECTION_LIST,
                    null,
                    "A list of `labels`, `perHour`, and optionally `discount` and `date`.",
                    List.of(),
                    ENTRY.keys())));

    private final List<Entry> entries;

    private PriceList(List<Entry> entries) {
        this.entries = entries;
    }

    /** Throws a {@link BadInputException} with all that is wrong in the file. */
    public static PriceList read(InputFile file, Problems problems) {
        Node.Mapping top = YamlFile.read(file.path(), file.name());
        Settings list = TABLE.read(top, problems);
        problems.throwErrors();
        if (!list.has("currency") || list.sections("prices").isEmpty()) {
            throw new BadInputException(
                    file.name()
                            + ": a price list needs a currency and prices, such as currency: EUR and prices: [{labels: {instance: m6a.large}, perHour: 0.207}]");
        }
        Node prices = top.find("prices").orElseThrow();
        List<Node> written = prices.items();
        List<Entry> entries = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            Settings entry = list.sections("prices").get(i);
            try {
                entries.add(new Entry(
                        entry.properties("labels"),
                        price(entry, list),
                        written.get(i).place()));
            } catch (IllegalArgumentException e) {
                problems.error(written.get(i).place(), String.valueOf(e.getMessage()));
            }
        }
        problems.throwErrors();
        return new PriceList(entries);
    }

    /** Empty when no entry fits. Throws a {@link BadInputException} when two fit equally well. */
    public Optional<Price> priceOf(Map<String, String> labels) {
        List<Entry> fitting = entries.stream()
                .filter(entry -> labels.entrySet().containsAll(entry.labels().entrySet()))
                .sorted(Comparator.comparingInt(entry -> -entry.labels().size()))
                .toList();
        if (fitting.size() > 1
                && fitting.get(0).labels().size() == fitting.get(1).labels().size()) {
            throw new BadInputException(fitting.get(1).place() + ": this price and the one at "
                    + fitting.get(0).place() + " both fit a run with " + labels + "; add a label to one of them");
        }
        return fitting.stream().findFirst().map(Entry::price);
    }

    private static Price price(Settings entry, Settings list) {
        double listed = entry.number("perHour")
                .filter(amount -> amount > 0)
                .orElseThrow(() -> new IllegalArgumentException("perHour must be a price above 0"));
        String currency = list.text("currency").orElseThrow().strip();
        Optional<BigDecimal> percent = entry.text("discount")
                .or(() -> list.text("discount"))
                .map(PriceList::percent)
                .filter(share -> share.signum() > 0);
        Optional<LocalDate> date =
                entry.text("date").or(() -> list.text("date")).map(PriceList::date);
        String source = BigDecimal.valueOf(listed).toPlainString() + " " + currency
                + percent.map(share -> " less " + share.toPlainString() + "%").orElse("")
                + date.map(day -> ", as of " + day).orElse("");
        return new Price(listed * (1 - percent.map(BigDecimal::doubleValue).orElse(0.0) / 100), currency, source);
    }

    private static BigDecimal percent(String text) {
        String amount = text.strip();
        if (!amount.endsWith("%") && !amount.equals("0")) {
            throw new IllegalArgumentException(
                    "the discount '" + text + "' could be a share or a percentage; write it like 20%");
        }
        BigDecimal percent = Quantities.number(amount.replace("%", ""));
        if (percent.signum() < 0 || percent.doubleValue() >= 100) {
            throw new IllegalArgumentException("the discount " + text + " must be from 0% to under 100%");
        }
        return percent;
    }

    private static LocalDate date(String text) {
        try {
            return LocalDate.parse(text.strip());
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException("the date '" + text + "' must be year-month-day, such as 2026-03-01", e);
        }
    }

    private record Entry(Map<String, String> labels, Price price, Place place) {}
}
