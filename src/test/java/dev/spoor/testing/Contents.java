package dev.spoor.testing;

import java.util.List;

/** The user tables of a database, as text to compare. The tables in which exits keep records are named exit_*. */
interface Contents {
    List<String> tables();

    List<String> columnsOf(String table);

    /** Equal for equal rows, in any order. */
    List<String> digest(String table, List<String> columns);

    /** Each distinct row, after the number of its copies. */
    List<String> counted(String table, List<String> columns);
}
