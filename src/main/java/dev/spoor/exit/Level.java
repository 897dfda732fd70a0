package dev.spoor.exit;

/** Which of a Java exit's interfaces are used. */
public enum Level {
    BOTH,
    TABLE,
    SUBSCRIPTION
}
