package io.openmessaging.benchmark.load.payload;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Writes a shop's event as one line of JSON that fills the payload exactly. As in real events, names and structure
 * repeat, words come from a small stock, and ids and numbers are new.
 */
final class JsonContent implements GeneratedContent {
    // In the templates, # is a digit, + a digit but 0, % a hexadecimal digit, and the other marks draw from a stock.
    private static final byte[][] FIELDS = texts(
            "'id':'%%%%%%%%-%%%%-4%%%-a%%%-%%%%%%%%%%%%'",
            ",'type':'order.!'",
            ",'timestamp':17672#####+##",
            ",'total':+#.##",
            ",'currency':'EUR'",
            ",'customer':{'id':+#####,'email':'~.~@example.com','country':'^','verified':?}",
            ",'schemaVersion':3",
            ",'source':'checkout-service'",
            ",'shipping':{'method':'standard','postalCode':'+####','country':'^','express':?}");
    private static final byte[] ITEMS = text(",'items':[");
    private static final byte[] ITEM =
            text("{'sku':'SKU-+####','name':'& &','quantity':+,'unitPrice':+#.99,'status':'!','giftWrap':?}");
    private static final byte[] NOTE = text(",'note':'");
    private static final byte[] WORD = text("& ");
    private static final byte[] DIGITS = text("0123456789abcdef");
    private static final byte[][] STATES = stock("created paid packed shipped delivered returned updated cancelled");
    private static final byte[][] NAMES =
            stock("ada bruno chen dara elif femi greta hiro ines jonas kavya liam mateo noor olga priya");
    private static final byte[][] COUNTRIES = stock("DE FR ES IT NL PL SE US");
    private static final byte[][] FLAGS = stock("false true");
    private static final byte[][] WORDS =
            stock("blue black white green small large light classic cotton leather steel wooden"
                    + " wireless portable organic compact shirt jacket lamp chair kettle blanket charger speaker"
                    + " bottle notebook backpack towel cable mirror basket pillow");

    @Override
    public int length(int size) {
        return size;
    }

    @Override
    public byte[] write(byte[] payload, SplittableRandom random) {
        if (payload.length == 1) {
            payload[0] = DIGITS[random.nextInt(10)];
        } else {
            new Event(payload, random).write();
        }
        return payload;
    }

    private static byte[] text(String text) {
        return text.replace('\'', '"').getBytes(StandardCharsets.US_ASCII);
    }

    private static byte[][] texts(String... texts) {
        return Arrays.stream(texts).map(JsonContent::text).toArray(byte[][]::new);
    }

    private static byte[][] stock(String words) {
        return texts(words.split(" ", -1));
    }

    /** One payload while it is written. Bytes past the end are dropped, and a part that overran is taken back. */
    private static final class Event {
        private final byte[] out;
        private final SplittableRandom random;
        /** Where the closing brace goes. */
        private final int end;

        private int at;

        Event(byte[] out, SplittableRandom random) {
            this.out = out;
            this.random = random;
            this.end = out.length - 1;
        }

        void write() {
            put('{');
            int fields = 0;
            while (fields < FIELDS.length && fits(FIELDS[fields], at, 0)) {
                fields++;
            }
            if (fields == FIELDS.length) {
                writeItems();
            }
            writeNote();
            Arrays.fill(out, at, end, (byte) ' ');
            out[end] = '}';
        }

        private void writeItems() {
            int start = at;
            expand(ITEMS);
            if (fits(ITEM, start, 1)) {
                do {
                    put(',');
                } while (fits(ITEM, at - 1, 1));
                put(']');
            }
        }

        /** Takes up what is left, unless that is too little for a field. */
        private void writeNote() {
            int comma = at == 1 ? 1 : 0;
            if (at + NOTE.length - comma < end) {
                System.arraycopy(NOTE, comma, out, at, NOTE.length - comma);
                at += NOTE.length - comma;
                while (at < end) {
                    expand(WORD);
                }
                out[end - 1] = '"';
                at = end;
            }
        }

        /** Writes the part if it leaves so many bytes spare, and otherwise goes back. */
        private boolean fits(byte[] template, int back, int spare) {
            expand(template);
            if (at + spare <= end) {
                return true;
            }
            at = back;
            return false;
        }

        private void expand(byte[] template) {
            for (byte mark : template) {
                switch (mark) {
                    case '#' -> put(DIGITS[random.nextInt(10)]);
                    case '+' -> put(DIGITS[1 + random.nextInt(9)]);
                    case '%' -> put(DIGITS[random.nextInt(16)]);
                    case '!' -> draw(STATES);
                    case '~' -> draw(NAMES);
                    case '^' -> draw(COUNTRIES);
                    case '?' -> draw(FLAGS);
                    case '&' -> draw(WORDS);
                    default -> put(mark);
                }
            }
        }

        private void draw(byte[][] stock) {
            for (byte character : stock[random.nextInt(stock.length)]) {
                put(character);
            }
        }

        private void put(int character) {
            if (at < end) {
                out[at] = (byte) character;
            }
            at++;
        }
    }
}
