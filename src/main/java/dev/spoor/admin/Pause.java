package dev.spoor.admin;

import java.nio.file.Files;

/** Whether a subscription is paused. That is a file, so it outlasts a restart and holds for every instance of the home. */
public record Pause(Home home, String subscription) {

    private static final int FORMAT = 1;

    public boolean isOn() {
        return Files.exists(home.pause(subscription));
    }

    /** Returns whether it was off. */
    public boolean turnOn() {
        boolean wasOff = !isOn();
        home.replace(home.pause(subscription), FORMAT + "\n", true);
        return wasOff;
    }

    /** Returns whether it was on. */
    public boolean turnOff() {
        return home.delete(home.pause(subscription));
    }
}
