package io.openmessaging.benchmark.config.file;

import io.openmessaging.benchmark.config.BadInputException;
import io.openmessaging.benchmark.config.input.InputFile;
import io.openmessaging.benchmark.config.input.KeyTable;
import io.openmessaging.benchmark.config.input.Node;
import io.openmessaging.benchmark.config.input.Place;
import io.openmessaging.benchmark.config.input.Problems;
import io.openmessaging.benchmark.config.input.YamlFile;
import io.openmessaging.benchmark.config.value.Billed;
import io.openmessaging.benchmark.config.value.Tariff;
import io.openmessaging.benchmark.metrics.Figures;
import io.openmessaging.benchmark.spi.Key;
import io.openmessaging.benchmark.spi.Settings;
import io.openmessaging.benchmark.text.Numbers;
import io.openmessaging.benchmark.text.Quantities;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prices in one currency, some of them by label. They are no part of a run, so they can change after it. */
public final class PriceList {
    private static final Key DATE = Key.of("date", Key.Type.TEXT, "When the prices held, as 2026-03-01.");
    private static final Key DISCOUNT = Key.of("discount", Key.Type.TEXT, "Taken off the prices, such as `20%`.");
    private static final Key LABELS = Key.of(
            "labels",
            Key.Type.PROPERTIES,
            "The labels or swept values that a run must have. The entry that names most wins.");

    private static final List<Key> MACHINES = List.of(Tariff.PER_HOUR, Billed.MACHINES.key());
    private static final List<Key> PRICES = Stream.concat(
                    Stream.of(Tariff.PER_HOUR), Stream.of(Billed.values()).map(Billed::key))
            .toList();
    private static final List<Key> KEEPING = List.of(Tariff.RETENTION, Tariff.LOCAL_RETENTION, Tariff.SEGMENT_SIZE);

    private static final Key ENTRIES = new Key(
            "prices",
            Key.Type.SECTION_LIST,
            null,
            "Entries, each with `labels`, and the prices, `discount` and `date` that hold for those runs.",
            List.of(),
            joined(List.of(LABELS), PRICES, List.of(DISCOUNT, DATE)));

    public static final KeyTable TABLE = new KeyTable(joined(
            List.of(Tariff.CURRENCY, DATE, DISCOUNT, Tariff.EXAMPLE), PRICES, joined(KEEPING, List.of(ENTRIES))));

    private final Settings top;
    private final List<Entry> entries;

    private PriceList(Settings top, List<Entry> entries) {
        this.top = top;
        this.entries = entries;
    }

    /** Throws a {@link BadInputException} with all that is wrong in the file. */
    public static PriceList read(InputFile file, Problems problems) {
        Node.Mapping written = YamlFile.read(file.path(), file.name());
        Settings top = TABLE.read(written, problems);
        problems.throwErrors();
        List<Settings> sections = top.sections(ENTRIES.name());
        if (top.text(Tariff.CURRENCY.name()).orElse("").isBlank() || (sections.isEmpty() && !hasAny(top, PRICES))) {
            throw new BadInputException(file.name()
                    + ": a price list needs a currency and prices, such as currency: EUR and perBrokerHour: 0.207");
        }
        check(top, written::placeOf, problems);
        List<Entry> entries = new ArrayList<>();
        for (Settings entry : sections) {
            Place place = written.find(ENTRIES.name())
                    .orElseThrow()
                    .items()
                    .get(entries.size())
                    .place();
            check(entry, key -> place, problems);
            if (!hasAny(entry, PRICES)) {
                problems.error(place, "this entry has no price; add one, such as perHour: 0.207");
            }
            entries.add(new Entry(entry, place));
        }
        PriceList list = new PriceList(top, entries);
        list.checkKeeping(written, problems);
        problems.throwErrors();
        return list;
    }

    private static void check(Settings section, Function<String, Place> places, Problems problems) {
        for (Key key : PRICES) {
            // Some clouds charge nothing between zones, but no machine is free.
            boolean machine = isOfMachines(key);
            section.number(key.name())
                    .filter(price -> price < 0 || (machine && price == 0))
                    .ifPresent(price -> problems.error(
                            places.apply(key.name()),
                            key.name() + " must be a price " + (machine ? "above 0" : "of 0 or more")));
        }
        if (MACHINES.stream().allMatch(key -> section.has(key.name()))) {
            problems.error(
                    places.apply(Tariff.PER_HOUR.name()),
                    "perHour and perBrokerHour both price the machines; keep one");
        }
        Map<Key, Consumer<String>> readers = Map.of(DISCOUNT, PriceList::percent, DATE, PriceList::date);
        for (Key key : List.of(DISCOUNT, DATE)) {
            try {
                section.text(key.name()).ifPresent(Objects.requireNonNull(readers.get(key)));
            } catch (IllegalArgumentException e) {
                problems.error(places.apply(key.name()), String.valueOf(e.getMessage()));
            }
        }
    }

    private void checkKeeping(Node.Mapping written, Problems problems) {
        Optional<Duration> retention = top.duration(Tariff.RETENTION.name());
        if (retention.isEmpty() && prices(List.of(Billed.DISKS.key(), Billed.STORE.key()))) {
            problems.error(
                    written.place(), "a price for storage needs the time that messages are kept; add retention: 7d");
        }
        written.find(Tariff.RETENTION.name())
                .filter(time -> String.valueOf(time.plain()).matches("(?i)[\\d.]+\\s*m"))
                .ifPresent(time -> problems.error(
                        time.place(), "retention: m could be minutes or months; write it like 90min or 30d"));
        for (Key key : List.of(Tariff.RETENTION, Tariff.LOCAL_RETENTION)) {
            top.duration(key.name())
                    .filter(time -> time.isZero() || time.isNegative())
                    .ifPresent(time -> problems.error(written.placeOf(key.name()), key.name() + " must be above 0"));
        }
        top.duration(Tariff.LOCAL_RETENTION.name())
                .filter(local -> local.compareTo(retention.orElse(local)) > 0)
                .ifPresent(local -> problems.error(
                        written.placeOf(Tariff.LOCAL_RETENTION.name()), "localRetention must not exceed retention"));
        top.bytes(Tariff.SEGMENT_SIZE.name())
                .filter(size -> size < Figures.MIB)
                .ifPresent(size -> problems.error(
                        written.placeOf(Tariff.SEGMENT_SIZE.name()),
                        "segmentSize must be 1MiB or more; write its unit"));
    }

    /** Whether it has a price for any run's machines. */
    public boolean pricesMachines() {
        return prices(MACHINES);
    }

    private boolean prices(List<Key> keys) {
        return hasAny(top, keys) || entries.stream().anyMatch(entry -> hasAny(entry.values(), keys));
    }

    /** The prices at the top, under those of the entry that fits. Throws a {@link BadInputException} when two fit equally well. */
    public Tariff tariffOf(Map<String, String> labels) {
        Optional<Entry> fitting = entryOf(labels);
        Settings own = fitting.map(Entry::values).orElse(Settings.EMPTY);
        Map<String, String> facts = new LinkedHashMap<>();
        joined(List.of(Tariff.CURRENCY, Tariff.EXAMPLE), KEEPING)
                .forEach(key -> top.text(key.name()).ifPresent(value -> facts.put(key.name(), value.strip())));
        for (Key key : PRICES) {
            Settings section = hasAny(own, isOfMachines(key) ? MACHINES : List.of(key)) ? own : top;
            BigDecimal share = BigDecimal.ONE.subtract(discount(section).movePointLeft(2));
            section.number(key.name())
                    .ifPresent(listed -> facts.put(
                            key.name(), Numbers.exact(BigDecimal.valueOf(listed).multiply(share))));
        }
        fitting.ifPresent(entry -> facts.put(Tariff.ENTRY, entry.labels().toString()));
        facts.put(Tariff.SOURCE, source(hasAny(own, MACHINES) ? own : top));
        return new Tariff(facts);
    }

    private Optional<Entry> entryOf(Map<String, String> labels) {
        List<Entry> fitting = entries.stream()
                .filter(entry -> labels.entrySet().containsAll(entry.labels().entrySet()))
                .sorted(Comparator.comparingInt(entry -> -entry.labels().size()))
                .toList();
        if (fitting.size() > 1
                && fitting.get(0).labels().size() == fitting.get(1).labels().size()) {
            throw new BadInputException(fitting.get(1).place() + ": this price and the one at "
                    + fitting.get(0).place() + " both fit a run with " + labels + "; add a label to one of them");
        }
        return fitting.stream().findFirst();
    }

    /** Of the section that prices the machines. */
    private String source(Settings section) {
        String currency = top.text(Tariff.CURRENCY.name()).orElseThrow().strip();
        BigDecimal percent = discount(section);
        return section.number(Tariff.PER_HOUR.name())
                        .map(listed -> Numbers.exact(listed) + " " + currency)
                        .or(() -> section.number(Billed.MACHINES.key().name())
                                .map(listed -> Numbers.exact(listed) + " " + currency + " a broker"))
                        .orElse("a list in " + currency)
                + (percent.signum() > 0 ? " less " + percent.toPlainString() + "%" : "")
                + inherited(section, DATE).map(day -> ", as of " + date(day)).orElse("");
    }

    private BigDecimal discount(Settings section) {
        return inherited(section, DISCOUNT).map(PriceList::percent).orElse(BigDecimal.ZERO);
    }

    private Optional<String> inherited(Settings section, Key key) {
        return section.text(key.name()).or(() -> top.text(key.name()));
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

    private static boolean isOfMachines(Key key) {
        return MACHINES.stream().anyMatch(own -> own.name().equals(key.name()));
    }

    private static boolean hasAny(Settings section, List<Key> keys) {
        return keys.stream().anyMatch(key -> section.has(key.name()));
    }

    @SafeVarargs
    private static List<Key> joined(List<Key>... lists) {
        List<Key> all = new ArrayList<>();
        for (List<Key> list : lists) {
            all.addAll(list);
        }
        return all;
    }

    private record Entry(Settings values, Place place) {
        Map<String, String> labels() {
            return values.properties(LABELS.name());
        }
    }
}
