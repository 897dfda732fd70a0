package dev.spoor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import org.assertj.core.api.AbstractStringAssert;

/** A finished call of the command. */
record Call(int status, String out, String err) {
    /** Calls it in this JVM, where {@code err} has the command's messages but not the log. */
    static Call spoor(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Spoor.execute(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Call(status, out.toString(), err.toString());
    }

    Call assertStatus(int expected) {
        assertThat(status).as("the exit status of %s", this).isEqualTo(expected);
        return this;
    }

    /** Asserts status 0, and goes on with standard output. */
    AbstractStringAssert<?> assertDone() {
        return assertThat(assertStatus(0).out);
    }

    /** Asserts status 2 and a single line, and goes on with that line. */
    AbstractStringAssert<?> assertRefused() {
        assertThat(assertStatus(2).out).isEmpty();
        return assertThat(err).hasLineCount(1).startsWith("spoor: ").doesNotContain("Exception");
    }
}
