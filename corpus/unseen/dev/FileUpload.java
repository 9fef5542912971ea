package unseen.dev;

import java.io.IOException;

/** A chunked upload. */
public interface FileUpload {

    /**
     * Tells whether all bytes have arrived.
     *
     * @return true if all bytes have arrived
     */
    boolean isComplete();

    /**
     * Tells whether the upload was aborted.
     *
     * @return true if the upload was aborted
     */
    boolean isAborted();

    /**
     * Returns the number of bytes still expected.
     *
     * @return the number of bytes still expected
     */
    long getRemainingBytes();

    /**
     * Returns the number of retries left.
     *
     * @return the number of retries left
     */
    int getRetriesLeft();

    /**
     * Sends a chunk.
     *
     * @throws NullPointerException if chunk is null
     * @throws IllegalArgumentException if the chunk is longer than the remaining bytes
     * @throws IOException if the connection is aborted by the peer
     */
    void write(byte[] chunk) throws IOException;

    /**
     * Publishes the file.
     *
     * @throws IllegalStateException if the upload is incomplete
     */
    void commit();

    /**
     * Gives up.
     *
     * @throws IllegalStateException if the upload is already complete or aborted
     */
    void abort();

    /**
     * Resends the last chunk.
     *
     * @throws IllegalStateException if all retries have been used up
     */
    void retry();

    /**
     * Computes a checksum.
     *
     * @return the checksum; null until the transfer has finished
     */
    String checksum();

    /**
     * Sets the chunk size.
     *
     * @param bytes the chunk size, must be a multiple of 512
     * @throws IllegalStateException if a chunk is in flight
     */
    void setChunkSize(int bytes);

    /**
     * Limits the speed.
     *
     * @throws IllegalArgumentException if rate is negative
     * @throws IllegalStateException after the upload has been called off
     */
    void throttle(long rate);

    /**
     * Reports progress.
     *
     * @return the fraction done, between 0 and 1
     */
    double progress();
}
