package dev.spoor.mysql;

import java.util.List;

/** A table's reference to its parent. */
public record ForeignKey(
        String name,
        List<String> columns,
        String parentSchema,
        String parentName,
        List<String> parentColumns,
        Action onUpdate,
        Action onDelete) {

    /** What the engine does to the rows that refer to a row that changes. The log shows none of it. */
    public enum Action {
        NONE,
        CASCADE,
        SET_NULL;

        /** InnoDB takes SET DEFAULT, like NO ACTION, for RESTRICT. */
        static Action of(String rule) {
            return switch (rule) {
                case "CASCADE" -> CASCADE;
                case "SET NULL" -> SET_NULL;
                default -> NONE;
            };
        }
    }
}
