package docoracle.guard;

/** What a method of the JDK is about to do. {@link Guard} knows which of its arguments say to what. */
enum Deed {
    /** Learns about a file, and not what is in it. */
    LOOK,
    COMPARE,
    READ,
    OPEN_OUTPUT,
    OPEN_RANDOM_ACCESS,
    OPEN_CHANNEL,
    CREATE,
    CREATE_TEMPORARY,
    MAKE_FOLDER,
    DELETE,
    /** Renames a file, or gives it a second name. */
    MOVE,
    COPY,
    LINK_SYMBOLICALLY,
    SET_ATTRIBUTE,
    /** Asks whether files can be named from an open folder, which would hide their paths. */
    ASK_FOR_OPEN_FOLDERS,
    OPEN_SOCKET,
    LIST_INTERFACES,
    /** Looks up a host or a user. */
    LOOK_UP,
    LOAD_LIBRARY,
    CALL_NATIVE_CODE,
    /** Starts or signals a process, or reaches outside in another way that is never allowed. */
    REACH_OUT,
    /** The same, in a method that declares no {@code IOException}. */
    USE_DESKTOP
}
