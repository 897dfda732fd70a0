package dev.spoor.source.mysql.row;

/** Writes the text of a value that is a run of bytes. The log and a copy share these. */
interface Form {
    void write(byte[] bytes, int from, int to, Output out);
}
