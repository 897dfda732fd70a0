package dev.spoor.cli;

import static dev.spoor.cli.Call.spoor;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "demo",
                "init",
                "check",
                "run",
                "status",
                "pause",
                "resume",
                "skip",
                "skipped",
                "verify",
                "events",
                "drop",
                "completion"
            })
    void eachCommandHasHelpWithAnExample(String command) {
        spoor("--help").assertDone().contains("  " + command + " ");
        spoor(command, "--help").assertDone().contains("--home").containsSubsequence("Example:", "spoor " + command);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            chekc                                | Unknown command 'chekc'. Did you mean check?
            stauts                               | Unknown command 'stauts'. Did you mean status?
            trail lsit                           | Unknown command 'lsit'. Did you mean list?
            status --jsno                        | Unknown option '--jsno'. Did you mean --json?
            run --until-caughtup                 | Did you mean --until-caught-up? See spoor run --help.
            --home here run                      | --home goes after the command's name.
            run --home                           | Missing required parameter for option '--home'
            init here --from jdbc:postgresql:a   | Missing required option: '--to=URL'
            run --password hunter2               | Unknown option '--password'.
            run --password=hunter2               | Unknown option '--password'.
            check jdbc:x://h/d?password=hunter2  | Unexpected argument 'jdbc:x://h/d'.
            init --from --to=x://u:hunter2@h/d   | Expected parameter for option '--from'
            check --home /no/such/folder         | There is no folder /no/such/folder.
            """)
    void aWrongCallGetsOneLine(String call, String message) {
        spoor((Object[]) call.split(" ", -1)).assertRefused().contains(message).doesNotContain("hunter2");
    }
}
