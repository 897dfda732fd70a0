package dev.spoor.change;

/**
 * What a copy that has committed did to one table of one sink.
 *
 * @param tableId see {@link Table#id}
 * @param place tells this table and sink from the others that the copy went to
 * @param text sentences for people
 * @param undecided whether it has kept rows that the source lacks, and nobody has said that they are to stay
 */
public record CopyReport(String tableId, String place, String text, boolean undecided) {}
