package dev.spoor.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spoor.change.SpoorException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A UTF-8 file's text, without its byte order mark.
 *
 * @param name what messages call it
 */
public record TextFile(String name, String text) {
    /** Where the bytes come from. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    public static TextFile read(String name, Path file) {
        FilesRead.note(file);
        return read(name, () -> Files.newInputStream(file));
    }

    public static TextFile read(String name, Opener opener) {
        try (InputStream bytes = opener.open()) {
            CharSequence text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.readAllBytes()));
            return new TextFile(name, text.toString().replaceFirst("^\uFEFF", ""));
        } catch (CharacterCodingException e) {
            throw SpoorException.misconfigured(name + " is not UTF-8 text. Save it as UTF-8.");
        } catch (NoSuchFileException e) {
            throw SpoorException.misconfigured("There is no file " + name + ". Check its path.");
        } catch (AccessDeniedException e) {
            throw SpoorException.misconfigured(
                    "Cannot read " + name + ". Run Spoor as its owner, or give this user the right to read it.");
        } catch (IOException e) {
            throw SpoorException.misconfigured("Cannot read " + name + ": " + e.getMessage() + ".");
        }
    }

    /** An error that blames a line, counted from 1. */
    public SpoorException wrong(int line, String problem) {
        return SpoorException.misconfigured(name + ":" + line + ": " + problem);
    }
}
