package unseen.dev;

import java.io.IOException;
import java.time.LocalDate;

/** A room reservation. */
public interface HotelBooking {

    /**
     * Tells whether the booking is confirmed.
     *
     * @return true if the booking is confirmed
     */
    boolean isConfirmed();

    /**
     * Tells whether the booking was cancelled.
     *
     * @return true if the booking was cancelled
     */
    boolean isCancelled();

    /**
     * Tells whether the bill is paid.
     *
     * @return true if the bill is paid
     */
    boolean isPaid();

    /**
     * Returns the most guests the room takes.
     *
     * @return the most guests the room takes
     */
    int getMaxGuests();

    /**
     * Confirms the booking.
     *
     * @throws IllegalStateException if the booking was cancelled
     * @throws IOException if the confirmation mail could not be sent
     */
    void confirm() throws IOException;

    /**
     * Sets the party size.
     *
     * @param guests number of guests, must be positive
     * @throws IllegalArgumentException if the party is bigger than the room can take
     */
    void setGuests(int guests);

    /**
     * Moves the stay.
     *
     * @throws NullPointerException if arrival or departure is null
     * @throws IllegalArgumentException if departure is before arrival
     * @throws IllegalStateException if the hotel is fully booked on those days
     */
    void reschedule(LocalDate arrival, LocalDate departure);

    /**
     * Checks the guests in.
     *
     * @throws IllegalStateException if the reservation has not been confirmed yet
     */
    void checkIn();

    /**
     * Checks the guests out.
     *
     * @throws IllegalStateException if the bill is still outstanding
     */
    void checkOut();

    /**
     * Computes what is owed.
     *
     * @return the amount owed; zero once the booking is paid
     */
    long amountDue();

    /**
     * Adds a note.
     *
     * @param note free text, 500 characters at most
     */
    void addNote(String note);

    /**
     * Tells whether the booking stands.
     *
     * @return true if the booking is confirmed and not cancelled
     */
    boolean active();
}
