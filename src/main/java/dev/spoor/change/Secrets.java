package dev.spoor.change;

/** Keeps passwords out of what people read. */
public final class Secrets {
    /** As in //user:password@host, where the password may hold any character, but a port is none. */
    private static final String USER_INFO = "[^\\s/?:;\\[]*:(?!(\\d+|PORT)([/?;,]|$))";

    /** As in jdbc:oracle:thin:user/password@host, where a password in quotes may have spaces. */
    private static final String LOGIN_BEFORE_HOST = "(jdbc:\\w+:\\w+:)[^\\s/:]+/(\"[^\"]*\"|\\S*)@";

    private Secrets() {}

    /** A JDBC URL without its credentials and parameters, any of which may be secret. */
    public static String withoutCredentials(String url) {
        return url.replaceFirst(LOGIN_BEFORE_HOST, "$1@")
                .replaceFirst("(?s)//[^/?]*:[^=]*@", "//")
                .replaceFirst("(?s)//" + USER_INFO + ".*@", "//")
                .replaceFirst("//[^/?]*@", "//")
                .replaceFirst("(?is)([?;&]|\\s*password\\s*=).*", "");
    }

    /** For a message, which may repeat a URL that was typed where none belongs. Advice on how to write one stays. */
    public static String hiddenIn(String text) {
        return text.replaceAll("((?i:password|pwd))=(?!PASSWORD|SECRET|\\{\\{|\\.\\.\\.)[^\\s&;]+", "$1=***")
                .replaceAll("(://?)" + USER_INFO + "\\S*@", "$1***@")
                .replaceAll(LOGIN_BEFORE_HOST, "$1***@");
    }
}
