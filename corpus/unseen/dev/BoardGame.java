package unseen.dev;

import java.util.NoSuchElementException;

/** A turn-based board game. */
public interface BoardGame {

    /**
     * Tells whether the game has started.
     *
     * @return true if the game has started
     */
    boolean isStarted();

    /**
     * Tells whether the game is over.
     *
     * @return true if the game is over
     */
    boolean isOver();

    /**
     * Returns the number of players.
     *
     * @return the number of players
     */
    int getPlayerCount();

    /**
     * Tells whether that player has joined.
     *
     * @return true if that player has joined
     */
    boolean hasPlayer(String name);

    /**
     * Tells whether a move can be undone.
     *
     * @return true if a move can be undone
     */
    boolean canUndo();

    /**
     * Adds a player.
     *
     * @throws IllegalArgumentException if a player with that name has already joined
     * @throws IllegalStateException if the game has already started
     */
    void join(String name);

    /**
     * Starts play.
     *
     * @throws IllegalStateException if there are fewer than two players
     */
    void start();

    /**
     * Places a piece.
     *
     * @throws IndexOutOfBoundsException if row or column is negative
     * @throws IllegalStateException if the game has ended
     * @throws IllegalArgumentException if the square is already taken
     */
    void move(int row, int column);

    /**
     * Takes back a move.
     *
     * @throws IllegalStateException if there's no move to take back
     */
    void undo();

    /**
     * Names the winner.
     *
     * @return the winner, or null if the game is not over
     */
    String winner();

    /**
     * Rolls the die.
     *
     * @return a number between 1 and 6
     * @throws IllegalStateException if called before play has begun
     */
    int roll();

    /**
     * Reads a score.
     *
     * @param name the player, cannot be null
     * @throws NoSuchElementException if the player is unknown
     */
    int score(String name);

    /**
     * Skips a turn.
     *
     * @throws IllegalStateException if it is not this player's turn
     */
    void pass(String name);
}
