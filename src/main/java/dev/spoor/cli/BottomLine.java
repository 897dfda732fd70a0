package dev.spoor.cli;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** A line that stays at the bottom of a terminal while other output scrolls above it. */
final class BottomLine {
    private static final String ERASE = "\r\033[K";
    // A line that wrapped could not be erased, so the terminal is told to cut it off.
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private final PrintStream terminal;
    private String text = "";

    BottomLine(PrintStream terminal) {
        this.terminal = terminal;
    }

    /** Replaces the line. Empty text removes it. */
    synchronized void show(String next) {
        if (!next.equals(text)) {
            terminal.print(ERASE + (next.isEmpty() ? "" : WRAP_OFF + next + WRAP_ON));
            terminal.flush();
            text = next;
        }
    }

    /** A stream to the same terminal, whose lines appear whole and above this one. */
    OutputStream above(PrintStream destination) {
        ByteArrayOutputStream pending = new ByteArrayOutputStream();
        return new OutputStream() {
            @Override
            public void write(int b) {
                pending.write(b);
                if (b == '\n') {
                    printAbove(pending.toByteArray(), destination);
                    pending.reset();
                }
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                for (int i = offset; i < offset + length; i++) {
                    write(bytes[i]);
                }
            }
        };
    }

    private synchronized void printAbove(byte[] line, PrintStream destination) {
        String kept = text;
        show("");
        destination.write(line, 0, line.length);
        destination.flush();
        show(kept);
    }
}
