package unseen.dev;

import java.io.IOException;

/** An editable document. */
public interface TextDocument {

    /**
     * Returns the number of characters.
     *
     * @return the number of characters
     */
    int length();

    /**
     * Tells whether the document is read-only.
     *
     * @return true if the document is read-only
     */
    boolean isReadOnly();

    /**
     * Tells whether there are unsaved changes.
     *
     * @return true if there are unsaved changes
     */
    boolean isModified();

    /**
     * Tells whether some text is selected.
     *
     * @return true if some text is selected
     */
    boolean hasSelection();

    /**
     * Inserts text.
     *
     * @throws IndexOutOfBoundsException if the position is past the end of the document
     * @throws NullPointerException if {@code text} is {@code null}
     * @throws UnsupportedOperationException if the document is read-only
     */
    void insert(int offset, String text);

    /**
     * Deletes a range.
     *
     * @param start first character to delete, non-negative
     * @throws IllegalArgumentException if {@code start > end}
     */
    void delete(int start, int end);

    /**
     * Copies the selection.
     *
     * @return the selected text, or null if nothing is highlighted
     */
    String copy();

    /**
     * Cuts the selection.
     *
     * @throws IllegalStateException if there is no selection
     * @throws UnsupportedOperationException if the document can't be edited
     */
    void cut();

    /**
     * Closes the document.
     *
     * @throws IllegalStateException if there are unsaved changes
     */
    void close();

    /**
     * Saves the document.
     *
     * @param path where to save; an empty string won't do
     * @throws IOException if the target file is read-only
     */
    void save(String path) throws IOException;

    /**
     * Pastes text.
     *
     * @throws IllegalStateException if the clipboard is empty
     */
    void paste();

    /**
     * Counts words.
     *
     * @return the number of words, 0 for an empty document
     */
    int wordCount();
}
