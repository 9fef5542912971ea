package unseen.dev;

import java.util.List;

/** A bounded queue of background jobs. */
public interface JobQueue {

    /**
     * Returns the number of waiting jobs.
     *
     * @return the number of waiting jobs
     */
    int size();

    /**
     * Tells whether the queue is at capacity.
     *
     * @return true if the queue is at capacity
     */
    boolean isFull();

    /**
     * Tells whether the queue has been shut down.
     *
     * @return true if the queue has been shut down
     */
    boolean isShutdown();

    /**
     * Tells whether dispatching is paused.
     *
     * @return true if dispatching is paused
     */
    boolean isPaused();

    /**
     * Enqueues a job.
     *
     * @throws NullPointerException if job is null
     * @throws IllegalStateException if there is no room left in the queue
     */
    void submit(Runnable job);

    /**
     * Takes the next job.
     *
     * @return the next job, or null when nothing is waiting
     */
    Runnable poll();

    /**
     * Pauses dispatching.
     *
     * @throws IllegalStateException if the queue has been shut down
     */
    void pause();

    /**
     * Resumes dispatching.
     *
     * @throws IllegalStateException if the queue is not paused
     */
    void resume();

    /**
     * Resizes the worker pool.
     *
     * @param count number of threads, at least 1
     * @throws IllegalStateException if a job is currently running
     */
    void setWorkers(int count);

    /**
     * Removes several jobs.
     *
     * @return the removed jobs, never null
     * @throws IllegalArgumentException if the limit is zero or less
     */
    List<Runnable> drain(int max);

    /**
     * Waits for the workers.
     *
     * @param timeoutMillis how long to wait; negative values are not allowed
     * @throws InterruptedException if the thread is interrupted while waiting
     */
    void awaitIdle(long timeoutMillis) throws InterruptedException;

    /**
     * Discards jobs at the head.
     *
     * @throws IllegalArgumentException if n is greater than the size of the queue
     * @throws UnsupportedOperationException once the queue is shut down
     */
    void skip(int n);
}
