package unseen.test;

import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;

/** A group chat. */
public interface ChatRoom {

    /**
     * Tells whether the user is a member.
     *
     * @return true if the user is a member
     */
    boolean isMember(String user);

    /**
     * Tells whether the user is muted.
     *
     * @return true if the user is muted
     */
    boolean isMuted(String user);

    /**
     * Tells whether the room is archived.
     *
     * @return true if the room is archived
     */
    boolean isArchived();

    /**
     * Returns the number of messages.
     *
     * @return the number of messages
     */
    int getMessageCount();

    /**
     * Posts a message.
     *
     * @param text what to say, can't be blank
     * @throws SecurityException if the user is muted
     * @throws IllegalStateException if the room has been archived
     */
    void post(String user, String text);

    /**
     * Invites a user.
     *
     * @throws NullPointerException if user is null
     * @throws IllegalArgumentException if that person is in the room already
     * @throws SecurityException if the user has muted invitations
     */
    void invite(String user);

    /**
     * Removes a user.
     *
     * @throws NoSuchElementException if the user is not a member
     */
    void kick(String user);

    /**
     * Reads the latest message.
     *
     * @return the latest message, or null if nothing has been posted yet
     */
    String lastMessage();

    /**
     * Reads the history.
     *
     * @param limit the maximum number of messages, must be positive
     * @return the messages, never more than limit of them
     * @throws IOException if the history cannot be loaded
     */
    List<String> history(int limit) throws IOException;

    /**
     * Restores the room.
     *
     * @throws IllegalStateException if the room isn't archived
     */
    void restore();

    /**
     * Sets the topic.
     *
     * @param topic the new topic, or null to clear it
     */
    void setTopic(String topic);

    /**
     * Pins a message.
     *
     * @throws IndexOutOfBoundsException if index is negative or not less than the message count
     */
    void pin(int index);
}
