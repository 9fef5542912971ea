package unseen.test;

import java.io.IOException;
import java.util.List;
import java.util.NoSuchElementException;

/** A weekly timesheet. */
public interface Timesheet {

    /**
     * Tells whether the sheet is approved.
     *
     * @return true if the sheet is approved
     */
    boolean isApproved();

    /**
     * Tells whether the sheet has no entries.
     *
     * @return true if the sheet has no entries
     */
    boolean isEmpty();

    /**
     * Returns the hours logged.
     *
     * @return the hours logged
     */
    double getTotalHours();

    /**
     * Tells whether time is logged on the project.
     *
     * @return true if time is logged on the project
     */
    boolean containsProject(String project);

    /**
     * Logs time.
     *
     * @param project the project code (not null)
     * @throws IllegalArgumentException if more than 24 hours are booked in one go
     * @throws IllegalStateException if the timesheet has already been approved
     * @throws NoSuchElementException if the project has not been approved
     */
    void log(String project, double hours);

    /**
     * Submits the sheet.
     *
     * @throws IllegalStateException if the timesheet is empty
     * @throws IOException if payroll is unreachable
     */
    void submit() throws IOException;

    /**
     * Removes a project's entries.
     *
     * @throws NoSuchElementException if no time was logged against the project
     */
    void dropProject(String project);

    /**
     * Renders a payslip.
     *
     * @return the payslip text, not null
     * @throws IllegalStateException if the manager hasn't signed it off
     */
    String payslip();

    /**
     * Checks for overtime.
     *
     * @return true if the total hours exceed 40, false otherwise
     */
    boolean overtime();

    /**
     * Copies another week.
     *
     * @param week week number, 1 through 53
     * @throws IllegalStateException if this sheet already has entries
     */
    void copyFrom(int week);

    /**
     * Lists the projects.
     *
     * @return the projects; an empty list if nothing has been logged
     */
    List<String> projects();
}
