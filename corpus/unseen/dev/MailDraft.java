package unseen.dev;

import java.io.IOException;
import java.util.NoSuchElementException;

/** An email being written. */
public interface MailDraft {

    /**
     * Tells whether the message has been sent.
     *
     * @return true if the message has been sent
     */
    boolean isSent();

    /**
     * Returns the number of recipients.
     *
     * @return the number of recipients
     */
    int getRecipientCount();

    /**
     * Tells whether a subject is set.
     *
     * @return true if a subject is set
     */
    boolean hasSubject();

    /**
     * Tells whether such a file is attached.
     *
     * @return true if such a file is attached
     */
    boolean hasAttachment(String name);

    /**
     * Adds a recipient.
     *
     * @throws NullPointerException if the address is null
     * @throws IllegalArgumentException if the address has no "@" in it
     */
    void addRecipient(String address);

    /**
     * Sends the message.
     *
     * @throws IllegalStateException if there is nobody to send it to
     * @throws IOException if the server rejects a recipient
     */
    void send() throws IOException;

    /**
     * Sets the subject.
     *
     * @param subject the subject line, never null
     * @throws IllegalStateException if the message has already been sent
     */
    void setSubject(String subject);

    /**
     * Reads the subject.
     *
     * @return the subject, or null if the draft has no subject
     */
    String subjectLine();

    /**
     * Attaches a file.
     *
     * @param content the file's bytes, at least one
     * @throws IllegalArgumentException if an attachment with this name already exists
     */
    void attach(String name, byte[] content);

    /**
     * Removes a file.
     *
     * @throws NoSuchElementException if no such file is attached
     */
    void detach(String name);

    /**
     * Recalls the message.
     *
     * @throws IllegalStateException if the mail hasn't gone out yet
     * @throws UnsupportedOperationException if the message has already been read
     */
    void recall();

    /**
     * Tells whether edits are possible.
     *
     * @return false if the message has been sent, true otherwise
     */
    boolean editable();
}
