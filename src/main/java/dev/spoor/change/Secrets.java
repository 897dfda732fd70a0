package dev.spoor.change;

/** Keeps passwords out of what people read. */
public final class Secrets {
    private Secrets() {}

    /** A JDBC URL without its credentials and parameters, any of which may be secret. */
    public static String withoutCredentials(String url) {
        return url.replaceFirst("(?s)//[^/?]*:[^=]*@", "//")
                .replaceFirst("//[^/?]*@", "//")
                .replaceFirst("(?is)([?;&]|\\s*password\\s*=).*", "");
    }
}
