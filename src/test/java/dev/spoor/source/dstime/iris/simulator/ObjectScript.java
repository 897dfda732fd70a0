package dev.spoor.source.dstime.iris.simulator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A function's body, in the small part of ObjectScript that Spoor uses. As there, operators have no precedence. */
final class ObjectScript {
    private static final Pattern WORD =
            Pattern.compile("\"(?:[^\"]|\"\")*\"|\\^(?:\\|\\|)?[A-Za-z][A-Za-z0-9.]*|(?:##|[$%])?[A-Za-z0-9]+|\\S");
    private static final Pattern INTEGER = Pattern.compile("-?\\d+");
    private static final List<String> OPERATORS = List.of("_", "+", "-", "=", "<", ">");

    private final List<String> parameters;
    private final Tokens tokens;
    private final Command body;

    private static final class Frame {
        private final Job job;
        private final Map<String, Object> locals = new HashMap<>();
        private boolean test;
        private @Nullable Object result;

        Frame(Job job) {
            this.job = job;
        }
    }

    private interface Command {
        void run(Frame frame);
    }

    private interface Expression {
        Object of(Frame frame);

        default String text(Frame frame) {
            return of(frame).toString();
        }

        default long number(Frame frame) {
            Matcher digits = INTEGER.matcher(text(frame));
            return digits.lookingAt() ? Long.parseLong(digits.group()) : 0;
        }
    }

    private record Variable(String name, List<Expression> subscripts) implements Expression {
        List<String> reference(Frame frame) {
            List<String> reference = new ArrayList<>(List.of(name));
            subscripts.forEach(subscript -> reference.add(subscript.text(frame)));
            return reference;
        }

        <T> T inGlobals(Frame frame, BiFunction<Globals, List<String>, T> use) {
            List<String> reference = reference(frame);
            return use.apply(frame.job.reach(reference), reference);
        }

        boolean isLocal() {
            return Character.isLetter(name.charAt(0));
        }

        @Nullable
        Object find(Frame frame) {
            List<String> reference = reference(frame);
            return isLocal()
                    ? frame.locals.get(name)
                    : frame.job.reach(reference).get(reference);
        }

        @Override
        public Object of(Frame frame) {
            Object value = find(frame);
            if (value == null) {
                throw new SqlError(SqlError.FATAL, "<UNDEFINED> " + name);
            }
            return value;
        }
    }

    ObjectScript(List<String> parameters, String block) {
        this.parameters = parameters;
        tokens = new Tokens(WORD, block);
        body = block(false);
        tokens.expectEnd();
    }

    String call(Job job, List<String> arguments) {
        if (arguments.size() != parameters.size()) {
            throw new SqlError(SqlError.FATAL, "<PARAMETER>");
        }
        Frame frame = new Frame(job);
        IntStream.range(0, arguments.size()).forEach(i -> frame.locals.put(parameters.get(i), arguments.get(i)));
        body.run(frame);
        if (frame.result == null) {
            throw new SqlError(SqlError.FATAL, "<COMMAND> no value was returned");
        }
        return frame.result.toString();
    }

    private Command block(boolean inLoop) {
        tokens.expect("{");
        List<Command> commands = new ArrayList<>();
        while (!tokens.accept("}")) {
            commands.add(command(inLoop));
        }
        return inTurn(commands);
    }

    private static Command inTurn(List<Command> commands) {
        return frame -> {
            for (int i = 0; i < commands.size() && frame.result == null; i++) {
                commands.get(i).run(frame);
            }
        };
    }

    private Command command(boolean inLoop) {
        if (tokens.accept("set")) {
            return inTurn(tokens.commaList(this::assignment));
        } else if (tokens.accept("kill")) {
            return inTurn(tokens.commaList(this::removal));
        } else if (tokens.accept("if")) {
            Predicate<Frame> condition = condition();
            Command then = block(inLoop);
            Command otherwise = tokens.accept("else") ? block(inLoop) : frame -> {};
            return frame -> (condition.test(frame) ? then : otherwise).run(frame);
        } else if (tokens.accept("while")) {
            Predicate<Frame> condition = condition();
            Command repeated = block(true);
            return frame -> {
                while (condition.test(frame)) {
                    repeated.run(frame);
                }
            };
        } else if (tokens.accept("do")) {
            Expression call = expression();
            return call::of;
        } else if (tokens.accept("lock +")) {
            Variable locked = variable();
            tokens.expect(": 0");
            return frame -> frame.test = frame.job.lock(locked.reference(frame), false, 0);
        } else if (!inLoop && tokens.accept("quit")) {
            // In a loop, QUIT takes no value.
            Expression value = expression();
            return frame -> frame.result = value.of(frame);
        }
        throw tokens.unexpected();
    }

    private Command assignment() {
        Variable variable = variable();
        tokens.expect("=");
        Expression value = expression();
        return variable.isLocal()
                ? frame -> frame.locals.put(variable.name(), value.of(frame))
                : frame -> frame.job.set(variable.reference(frame), value.of(frame));
    }

    private Command removal() {
        Variable variable = variable();
        return frame -> {
            List<String> reference = variable.reference(frame);
            frame.job.reach(reference).kill(reference);
        };
    }

    private Predicate<Frame> condition() {
        List<Expression> parts = tokens.commaList(this::expression);
        return frame -> parts.stream().allMatch(part -> part.number(frame) != 0);
    }

    private Variable variable() {
        if (!tokens.peek().matches("[%^A-Za-z].*")) {
            throw tokens.unexpected();
        }
        return new Variable(tokens.take(), tokens.peek().equals("(") ? arguments() : List.of());
    }

    private List<Expression> arguments() {
        return tokens.parenthesized(() -> tokens.peek().equals(",") ? frame -> "" : expression());
    }

    private Expression expression() {
        Expression all = operand();
        while (OPERATORS.contains(tokens.peek())) {
            Expression left = all;
            String operator = tokens.take();
            Expression right = operand();
            all = switch (operator) {
                case "_" -> frame -> left.text(frame) + right.text(frame);
                case "+" -> frame -> left.number(frame) + right.number(frame);
                case "-" -> frame -> left.number(frame) - right.number(frame);
                case "=" -> frame -> truth(left.text(frame).equals(right.text(frame)));
                case "<" -> frame -> truth(left.number(frame) < right.number(frame));
                default -> frame -> truth(left.number(frame) > right.number(frame));
            };
        }
        return all;
    }

    private Expression operand() {
        if (tokens.accept("(")) {
            Expression inner = expression();
            tokens.expect(")");
            return inner;
        } else if (tokens.accept("$test")) {
            return frame -> truth(frame.test);
        } else if (tokens.accept("##class ( %SQL . Statement ) . %ExecDirect")) {
            Expression text = arguments().get(1);
            return frame -> new Cursor(frame.job, text.text(frame));
        } else if (tokens.peek().startsWith("$")) {
            return function(tokens.take().toLowerCase(Locale.ROOT), arguments());
        } else if (tokens.peek().matches("(?s)[\"\\d].*")) {
            String word = tokens.take();
            String literal = word.startsWith("\"") ? Tokens.unquote(word) : word;
            return frame -> literal;
        }
        Variable variable = variable();
        if (!tokens.accept(".")) {
            return variable;
        }
        String member = tokens.take();
        List<Expression> arguments = tokens.peek().equals("(") ? arguments() : List.of();
        return frame -> ((Cursor) variable.of(frame)).member(member, texts(arguments, frame));
    }

    private Expression function(String name, List<Expression> arguments) {
        Expression first = arguments.get(0);
        Function<Frame, String[]> pieces =
                frame -> first.text(frame).split(Pattern.quote(arguments.get(1).text(frame)), -1);
        return switch (name) {
            case "$order" -> frame -> ((Variable) first).inGlobals(frame, Globals::order);
            case "$data" -> frame -> ((Variable) first).inGlobals(frame, Globals::data);
            case "$increment" -> frame -> frame.job.server().increment(((Variable) first).reference(frame));
            case "$get" ->
                frame -> {
                    Object value = ((Variable) first).find(frame);
                    return value != null
                            ? value
                            : arguments.size() > 1 ? arguments.get(1).of(frame) : "";
                };
            case "$char" -> frame -> Character.toString(Math.toIntExact(first.number(frame)));
            case "$length" -> frame -> arguments.size() == 1 ? first.text(frame).length() : pieces.apply(frame).length;
            case "$piece" ->
                frame -> {
                    String[] all = pieces.apply(frame);
                    int wanted = Math.toIntExact(arguments.get(2).number(frame));
                    return wanted >= 1 && wanted <= all.length ? all[wanted - 1] : "";
                };
            case "$classmethod" -> frame -> ClassMethods.call(frame.job, texts(arguments, frame));
            default -> throw tokens.unexpected();
        };
    }

    private static List<String> texts(List<Expression> arguments, Frame frame) {
        return arguments.stream().map(argument -> argument.text(frame)).toList();
    }

    private static String truth(boolean holds) {
        return holds ? "1" : "0";
    }
}
