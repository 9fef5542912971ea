package unseen.test;

import java.io.IOException;

/** An online exam attempt. */
public interface Exam {

    /**
     * Tells whether the attempt was submitted.
     *
     * @return true if the attempt was submitted
     */
    boolean isSubmitted();

    /**
     * Tells whether the question has an answer.
     *
     * @return true if the question has an answer
     */
    boolean isAnswered(int question);

    /**
     * Returns the number of questions.
     *
     * @return the number of questions
     */
    int getQuestionCount();

    /**
     * Returns the seconds remaining.
     *
     * @return the seconds remaining
     */
    long getSecondsLeft();

    /**
     * Tells whether the attempt has been graded.
     *
     * @return true if the attempt has been graded
     */
    boolean isGraded();

    /**
     * Records an answer.
     *
     * @param text the answer, must be non-null
     * @throws IllegalStateException if time has run out
     * @throws IndexOutOfBoundsException if question is greater than or equal to the question count
     */
    void answer(int question, String text);

    /**
     * Clears an answer.
     *
     * @throws IllegalArgumentException if the question was left unanswered
     */
    void clear(int question);

    /**
     * Hands the exam in.
     *
     * @throws IllegalStateException if the exam has already been submitted
     * @throws IOException if the request times out
     */
    void submit() throws IOException;

    /**
     * Grades the exam.
     *
     * @param points the mark, in the range [0, 100]
     * @throws IllegalStateException if the student hasn't handed it in yet
     */
    void grade(int points);

    /**
     * Reads the feedback.
     *
     * @return the feedback, or null if the exam is not graded
     */
    String feedback();

    /**
     * Grants extra time.
     *
     * @throws IllegalArgumentException if the extra time is zero or negative
     */
    void grantTime(long seconds);

    /**
     * Appeals the grade.
     *
     * @param reason why the grade is disputed, must not be empty
     * @throws IllegalStateException if an appeal has already been submitted
     */
    void appeal(String reason);

    /**
     * Checks whether marking is due.
     *
     * @return true if submitted but not yet graded
     */
    boolean pending();
}
