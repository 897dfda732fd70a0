package dev.spoor.docs;

import static java.lang.annotation.ElementType.PARAMETER;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Gives a test the text of a fenced block of the docs, and marks that block as run. */
@Target(PARAMETER)
@Retention(RUNTIME)
@ExtendWith(FromDocs.Resolver.class)
public @interface FromDocs {
    /** The page's file name, without folder and extension. */
    String page();

    /** Text that only this block of the page has. */
    String with() default "";

    /** Takes the block from the page. */
    final class Resolver implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
            return parameter.isAnnotated(FromDocs.class);
        }

        @Override
        public String resolveParameter(ParameterContext parameter, ExtensionContext test) {
            return Block.of(parameter.findAnnotation(FromDocs.class).orElseThrow())
                    .text();
        }
    }
}
