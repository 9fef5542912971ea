package docoracle.values;

import static docoracle.values.Calls.call;
import static docoracle.values.Calls.constant;
import static docoracle.values.Calls.create;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/** The JDK's dates, times, zones and clocks. A clock stands still. */
final class Times extends Shelf {
    Times(Values values, Draw draw) {
        super(values, draw);
    }

    @Override
    Recipe draw(JavaType type) {
        return switch (type.raw().getSimpleName()) {
            case "Date" -> type.raw() == Date.class ? create(Date.class, any(long.class)) : null;
            case "Calendar", "GregorianCalendar" -> fixed(
                    create(GregorianCalendar.class, 2020, one(0, 1, 11), one(15, 1, 29)));
            case "TimeZone" -> fixed(call(TimeZone.class, "getTimeZone", one("UTC", "America/New_York")));
            case "Duration", "TemporalAmount" -> call(
                    Duration.class, one("ofMinutes", "ofSeconds", "ofMillis", "ofHours", "ofDays"), any(long.class));
            case "Period" -> call(Period.class, one("ofDays", "ofMonths", "ofYears"), any(int.class));
            case "Instant" -> call(Instant.class, "ofEpochSecond", any(long.class));
            case "LocalDate", "ChronoLocalDate" -> date();
            case "LocalTime" -> draw.mood == Draw.Mood.ORDINARY
                    ? call(LocalTime.class, "of", 9 + draw.next() % 12, 0)
                    : call(LocalTime.class, "of", one(12, 0, 23), one(30, 0, 59));
            case "Year" -> call(Year.class, "of", one(2020, 2019, 1900));
            case "YearMonth" -> call(YearMonth.class, "of", one(2020, 2019), one(1, 2, 12));
            case "MonthDay" -> call(MonthDay.class, "of", one(1, 2, 12), one(15, 1, 29));
            case "OffsetTime" -> call(any(LocalTime.class), "atOffset", any(ZoneOffset.class));
            case "Chronology" -> constant(IsoChronology.class, "INSTANCE");
            case "TemporalAdjuster" -> call(TemporalAdjusters.class, one("firstDayOfMonth", "lastDayOfYear"));
            case "LocalDateTime", "ChronoLocalDateTime" -> call(any(LocalDate.class), "atTime", any(LocalTime.class));
            case "ZonedDateTime", "ChronoZonedDateTime", "Temporal", "TemporalAccessor" -> call(
                    any(LocalDate.class), "atStartOfDay", any(ZoneId.class));
            case "OffsetDateTime" -> call(any(Instant.class), "atOffset", any(ZoneOffset.class));
            case "ZoneOffset" -> constant(ZoneOffset.class, one("UTC", "MAX"));
            case "ZoneId" -> isPlain()
                    ? any(ZoneOffset.class)
                    : fixed(call(ZoneId.class, "of", one("America/New_York", "Asia/Kolkata")));
            case "Clock", "InstantSource" -> call(Clock.class, "fixed", moment(), any(ZoneId.class));
            case "DateTimeFormatter" -> constant(DateTimeFormatter.class, "ISO_LOCAL_DATE");
            case "TemporalUnit" -> any(ChronoUnit.class);
            case "TemporalField" -> any(ChronoField.class);
            default -> null;
        };
    }

    /** Ordinary dates come in rising order, as the ends of a range need them. */
    private Recipe date() {
        return draw.mood == Draw.Mood.ORDINARY
                ? call(LocalDate.class, "of", 2020, 1, 10 + 2 * (draw.next() % 10))
                : call(LocalDate.class, "of", one(2020, 2020, 2024, 1960), one(1, 2, 12), one(15, 1, 29));
    }

    /** Just before the ordinary dates, or else after them, or among the ordinary instants. */
    private Recipe moment() {
        String text = one("2020-01-01T00:00:00Z", "2021-06-15T12:30:00Z", "1970-01-01T00:00:02Z");
        return fixed(call(Instant.class, "parse", text));
    }
}
