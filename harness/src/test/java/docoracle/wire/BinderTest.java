package docoracle.wire;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinderTest {
    record Order(int count, Reach reach, Optional<String> note, List<Item> items, Map<String, Long> prices) {}

    sealed interface Item {
        record GiftWrap() implements Item {}

        record Named(String value) implements Item {}

        record Box(int width, boolean isOpen) implements Item {}
    }

    private static final Order ORDER = new Order(
            2,
            Reach.NO_VALID_CALL,
            Optional.of("soon"),
            List.of(new Item.GiftWrap(), new Item.Named("tea"), new Item.Box(3, true)),
            Map.of("tea", 1L << 40));
    private static final String TEXT = "{'count':2,'reach':'no-valid-call','note':'soon','items':['gift-wrap',"
            + "{'named':'tea'},{'box':{'width':3,'isOpen':true}}],'prices':{'tea':1099511627776}}";

    private static Order read(String text) {
        return Binder.read(text.replace('\'', '"'), Order.class);
    }

    @Test
    void writesAndReadsTheFormsOfSerde() {
        assertEquals(TEXT.replace('\'', '"'), Binder.write(ORDER, Order.class));
        assertEquals(ORDER, read(TEXT));
    }

    @Test
    void anOptionalMayBeNullOrMissing() {
        assertEquals(Optional.empty(), read(TEXT.replace("'soon'", "null")).note());
        assertEquals(Optional.empty(), read(TEXT.replace("'note':'soon',", "")).note());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    'note'        | 'nose'              | Order: unknown key nose
                    'width':3     | 'width':3,'depth':1 | Order: items: unknown key depth
                    'count':2,    | ""                  | Order: missing key count
                    'count':2     | 'count':null        | Order: count: expected a number, and found null
                    'count':2     | 'count':4294967296  | Order: count: 4294967296 is not an int
                    true          | 'yes'               | Order: items: isOpen: expected true or false, and found yes
                    no-valid-call | NO_VALID_CALL       | Order: reach: unknown variant NO_VALID_CALL
                    gift-wrap     | ribbon              | Order: items: unknown variant ribbon
                    'gift-wrap'   | 'box'               | Order: items: missing key width
                    'gift-wrap'   | {}                  | Order: items: expected one variant, and found []
                    """)
    void aMismatchIsAnErrorThatNamesItsPlace(String right, String wrong, String message) {
        assertEquals(
                message,
                assertThrows(Binder.Mismatch.class, () -> read(TEXT.replace(right, wrong)))
                        .getMessage());
    }

    @Test
    void aNullIsNotWritten() {
        Order order = new Order(1, Reach.EXERCISED, Optional.empty(), Arrays.asList((Item) null), Map.of());
        assertThrows(Binder.Mismatch.class, () -> Binder.write(order, Order.class));
    }

    @Test
    void aReplyIsTaggedWithItsKind() {
        assertEquals("\"ready\"", Binder.write(new Reply.Ready(), Reply.class));
        assertEquals("{\"stopped\":\"read-input\"}", Binder.write(new Reply.Stopped(Stop.READ_INPUT), Reply.class));
        assertEquals(
                "{\"replayed\":{\"threw\":\"a.B\"}}",
                Binder.write(new Reply.Replayed(new Ending.Threw("a.B")), Reply.class));
    }
}
