package unseen.test;

import java.io.IOException;
import java.time.LocalDate;
import java.util.NoSuchElementException;

/** A borrower's library card. */
public interface LibraryCard {

    /**
     * Tells whether the card is suspended.
     *
     * @return true if the card is suspended
     */
    boolean isSuspended();

    /**
     * Tells whether the book is on loan to this card.
     *
     * @return true if the book is on loan to this card
     */
    boolean hasBorrowed(String isbn);

    /**
     * Returns the number of books on loan.
     *
     * @return the number of books on loan
     */
    int getLoanCount();

    /**
     * Returns the unpaid fines in cents.
     *
     * @return the unpaid fines in cents
     */
    long getFines();

    /**
     * Borrows a book.
     *
     * @param isbn the book, must not be null
     * @throws IllegalStateException if the card is suspended
     * @throws NoSuchElementException if somebody else has borrowed the book
     */
    void borrow(String isbn);

    /**
     * Returns a book.
     *
     * @throws IllegalArgumentException if the book wasn't taken out on this card
     */
    void giveBack(String isbn);

    /**
     * Renews a loan.
     *
     * @param weeks the extension, between 1 and 4
     * @throws IllegalStateException if the member still owes fines
     */
    void renew(String isbn, int weeks);

    /**
     * Pays fines.
     *
     * @throws IllegalArgumentException if cents is greater than the fines
     * @throws IOException if the till is offline
     */
    void pay(long cents) throws IOException;

    /**
     * Cancels the card.
     *
     * @throws IllegalStateException if any books are still out
     */
    void cancel();

    /**
     * Finds the next due date.
     *
     * @return the earliest due date, or null if there are no loans
     */
    LocalDate nextDueDate();

    /**
     * Changes the PIN.
     *
     * @throws NullPointerException if pin is null
     * @throws IllegalArgumentException if the code is not exactly 4 characters long
     */
    void changePin(String pin);

    /**
     * Checks the standing.
     *
     * @return true unless the card is suspended
     */
    boolean inGoodStanding();
}
