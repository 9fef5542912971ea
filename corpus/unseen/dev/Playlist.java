package unseen.dev;

import java.io.IOException;
import java.util.NoSuchElementException;
import java.util.Random;

/** A music playlist. */
public interface Playlist {

    /**
     * Returns the number of tracks.
     *
     * @return the number of tracks
     */
    int size();

    /**
     * Tells whether the track is on the playlist.
     *
     * @return true if the track is on the playlist
     */
    boolean contains(String track);

    /**
     * Tells whether a track is playing.
     *
     * @return true if a track is playing
     */
    boolean isPlaying();

    /**
     * Tells whether there is a next track.
     *
     * @return true if there is a next track
     */
    boolean hasNext();

    /**
     * Adds a track.
     *
     * @param track a non-null track id
     * @throws IllegalArgumentException if the song is on the list already
     */
    void append(String track);

    /**
     * Starts playback.
     *
     * @throws IllegalStateException if the playlist has no tracks
     * @throws IOException if the audio device is in use
     */
    void play() throws IOException;

    /**
     * Stops playback.
     *
     * @throws IllegalStateException if not currently playing
     */
    void stop();

    /**
     * Advances by one track.
     *
     * @return the title of the new track
     * @throws NoSuchElementException if we're already on the last track
     */
    String next();

    /**
     * Finds a track.
     *
     * @return the position, or -1 if the playlist does not contain the track
     */
    int positionOf(String track);

    /**
     * Removes a track.
     *
     * @throws IndexOutOfBoundsException if {@code index < 0 || index >= size()}
     * @throws IllegalStateException if that particular track is playing
     */
    void removeAt(int index);

    /**
     * Sets the volume.
     *
     * @param volume loudness in the range 0.0 to 1.0
     */
    void setVolume(float volume);

    /**
     * Shuffles the tracks.
     *
     * @throws NullPointerException if no source of randomness is given
     * @throws IllegalStateException if called during playback
     */
    void shuffle(Random random);
}
