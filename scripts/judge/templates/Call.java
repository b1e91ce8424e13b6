// JudgeCall RESULT: calls Solution's `solution` with the JSON list on stdin, and writes its result.
//
// Reflection finds the types. The arguments are parsed once for each method named `solution`, and
// the one whose parameters they fit is called.

import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
// Naming java.lang's classes keeps a user's class of the same name from taking their place.
import java.lang.Boolean;
import java.lang.Character;
import java.lang.Class;
import java.lang.Double;
import java.lang.Float;
import java.lang.Integer;
import java.lang.Long;
import java.lang.Math;
import java.lang.Number;
import java.lang.Object;
import java.lang.String;
import java.lang.StringBuilder;
import java.lang.System;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;

// Lambdas and `+` on strings slow the JVM's start, so a call that succeeds uses neither.
class JudgeCall {
    private static String json;
    /** How far `json` has been read. */
    private static int at;

    /** The last argument that did not fit its parameter, counted from 1, or 0. */
    private static int misfitArgument;
    /** Where the last value that was read starts, and the type that it should have. */
    private static int valueStart;
    private static Type valueType;

    public static void main(String[] words) throws Throwable {
        json = readInput();
        try (FileOutputStream out = new FileOutputStream(words[words.length - 1])) {
            StringBuilder result = new StringBuilder();
            write(call(Class.forName("Solution")), result);
            out.write(result.toString().getBytes("UTF-8"));
        } catch (ClassNotFoundException | NoSuchMethodException missing) {
            fail("the file defines no class Solution that can be made without arguments");
        } catch (InvocationTargetException thrown) {
            throw withoutOurFrames(thrown.getCause());
        }
    }

    private static String readInput() throws IOException {
        ByteArrayOutputStream input = new ByteArrayOutputStream(System.in.available());
        byte[] block = new byte[1 << 16];
        int length;
        while ((length = System.in.read(block)) > 0) input.write(block, 0, length);
        return input.toString("UTF-8");
    }

    /** Makes the trace end in the user's file, whose classes have no package. */
    private static Throwable withoutOurFrames(Throwable thrown) {
        StackTraceElement[] frames = thrown.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && frames[kept - 1].getClassName().matches("JudgeCall|.*\\..*")) kept--;
        thrown.setStackTrace(Arrays.copyOf(frames, kept));
        return thrown;
    }

    private static void fail(String cause) {
        System.err.println("error: " + cause);
        System.exit(1);
    }

    /** Calls the overload that the case fits. A public one goes before the others. */
    private static Object call(Class<?> owner) throws ReflectiveOperationException {
        int given = countItems();
        Method lastSeen = null;
        Method chosen = null;
        Object[] arguments = null;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals("solution") || method.isSynthetic()) continue;
            lastSeen = method;
            if (method.getParameterCount() != given) continue;
            if (chosen != null && isPublic(chosen) && !isPublic(method)) continue;
            Object[] values = readArguments(method);
            if (values == null) continue;
            if (chosen != null && isPublic(chosen) == isPublic(method)) {
                fail("the case fits several methods named solution; rename the helpers");
            }
            chosen = method;
            arguments = values;
        }
        if (chosen == null) fail(whyNoneFits(given, lastSeen));
        return invoke(owner, chosen, arguments);
    }

    private static Object invoke(Class<?> owner, Method method, Object[] arguments)
            throws ReflectiveOperationException {
        if (method.getReturnType() == void.class) fail("solution must return its answer, not void");
        method.setAccessible(true);
        if (Modifier.isStatic(method.getModifiers())) return method.invoke(null, arguments);
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return method.invoke(constructor.newInstance(), arguments);
    }

    private static boolean isPublic(Method method) {
        return Modifier.isPublic(method.getModifiers());
    }

    private static String whyNoneFits(int given, Method lastSeen) {
        if (lastSeen == null) return "class Solution defines no method named solution";
        if (misfitArgument == 0) {
            String count = given + (given == 1 ? " argument" : " arguments");
            return "the case has " + count + ", but solution takes " + lastSeen.getParameterCount();
        }
        at = valueStart;
        String expected = valueType.getTypeName().replaceAll("\\w+\\.", "");
        return "argument " + misfitArgument + " of solution: expected " + expected + ", found "
                + describeValue();
    }

    private static String describeValue() {
        if (peek() == '[') return "a list";
        if (peek() == '"') return "a string";
        return readWord();
    }

    /** Gives null if an argument does not fit its parameter. */
    private static Object[] readArguments(Method method) {
        Type[] types = method.getGenericParameterTypes();
        Object[] values = new Object[types.length];
        at = 1;
        for (int index = 0; index < types.length; index++) {
            values[index] = read(types[index]);
            if (values[index] == null) {
                misfitArgument = index + 1;
                return null;
            }
        }
        return values;
    }

    private static char peek() {
        return json.charAt(at);
    }

    private static boolean isAtEndOfValue() {
        return peek() == ',' || peek() == ']';
    }

    /** Gives null if the next value is not of this type. */
    private static Object read(Type type) {
        while (peek() == ',' || peek() == ' ') at++;
        valueStart = at;
        valueType = type;
        if (peek() == '[') return readList(type);
        if (peek() == '"') return readText(type);
        if (type == boolean.class || type == Boolean.class) return readBoolean();
        try {
            return readNumber(type);
        } catch (ArithmeticException | NumberFormatException misfit) {
            return null;
        }
    }

    private static Boolean readBoolean() {
        String word = readWord();
        return word.equals("true") || word.equals("false") ? Boolean.valueOf(word) : null;
    }

    private static Number readNumber(Type type) {
        if (type == int.class || type == Integer.class) return Math.toIntExact(readInteger());
        if (type == long.class || type == Long.class) return readInteger();
        if (type == double.class || type == Double.class) return finite(Double.valueOf(readWord()));
        if (type == float.class || type == Float.class) return finite(Float.valueOf(readWord()));
        return null;
    }

    /** It makes no String, since garbage for a million numbers would count as the user's memory. */
    private static long readInteger() {
        int sign = peek() == '-' ? -1 : 1;
        if (sign < 0) at++;
        long number = 0;
        for (; !isAtEndOfValue(); at++) {
            int digit = Character.digit(peek(), 10);
            if (digit < 0) throw new NumberFormatException();
            number = Math.addExact(Math.multiplyExact(number, 10L), sign * digit);
        }
        return number;
    }

    private static Number finite(Number number) {
        return Double.isInfinite(number.doubleValue()) ? null : number;
    }

    private static String readWord() {
        int start = at;
        while (!isAtEndOfValue()) at++;
        return json.substring(start, at);
    }

    /** Reads an array, or an ArrayList for any type that can hold one. */
    private static Object readList(Type type) {
        if (type instanceof ParameterizedType) {
            ParameterizedType list = (ParameterizedType) type;
            if (!((Class<?>) list.getRawType()).isAssignableFrom(ArrayList.class)) return null;
            Object items = readArray(Object.class, list.getActualTypeArguments()[0]);
            return items == null ? null : new ArrayList<>(Arrays.asList((Object[]) items));
        }
        Class<?> component = type instanceof Class ? ((Class<?>) type).getComponentType() : null;
        return component == null ? null : readArray(component, component);
    }

    private static Object readArray(Class<?> component, Type itemType) {
        int count = countItems();
        Object array = Array.newInstance(component, count);
        at++;
        for (int index = 0; index < count; index++) {
            Object item = read(itemType);
            if (item == null) return null;
            Array.set(array, index, item);
        }
        at++;
        return array;
    }

    /** Counts the items of the list that starts here, and reads none. */
    private static int countItems() {
        if (json.charAt(at + 1) == ']') return 0;
        int count = 1;
        int depth = 1;
        boolean inString = false;
        for (int place = at + 1; depth > 0; place++) {
            char mark = json.charAt(place);
            if (mark == '\\') place++;
            else if (mark == '"') inString = !inString;
            else if (inString) continue;
            else if (mark == '[' || mark == '{') depth++;
            else if (mark == ']' || mark == '}') depth--;
            else if (mark == ',' && depth == 1) count++;
        }
        return count;
    }

    private static Object readText(Type type) {
        StringBuilder text = new StringBuilder();
        at++;
        while (peek() != '"') text.append(readCharacter());
        at++;
        if (type == String.class) return text.toString();
        boolean isCharacter = type == char.class || type == Character.class;
        return isCharacter && text.length() == 1 ? Character.valueOf(text.charAt(0)) : null;
    }

    /** The judge escapes only quotes, backslashes and control codes. */
    private static char readCharacter() {
        char first = json.charAt(at++);
        if (first != '\\') return first;
        char escaped = json.charAt(at++);
        if (escaped == 'n') return '\n';
        if (escaped != 'u') return escaped;
        String digits = json.substring(at, at + 4);
        at += 4;
        return (char) Integer.parseInt(digits, 16);
    }

    private static void write(Object value, StringBuilder out) {
        if (value instanceof Integer || value instanceof Long) {
            out.append(((Number) value).longValue());
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            writeText(value.toString(), out);
        } else if (value instanceof Iterable) {
            ArrayList<Object> items = new ArrayList<>();
            for (Object item : (Iterable<?>) value) items.add(item);
            writeArray(items.toArray(), out);
        } else if (value.getClass().isArray()) {
            writeArray(value, out);
        } else {
            fail("solution must return a number, a boolean, a string, an array or a list");
        }
    }

    private static void writeText(String text, StringBuilder out) {
        out.append('"');
        for (char next : text.toCharArray()) {
            // Half a surrogate pair would otherwise be encoded as a question mark.
            if (next < ' ' || next == '"' || next == '\\' || Character.isSurrogate(next)) {
                // The 1 in front keeps the zeros of the four digits that follow it.
                out.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
            } else {
                out.append(next);
            }
        }
        out.append('"');
    }

    private static void writeArray(Object array, StringBuilder out) {
        int count = Array.getLength(array);
        out.append('[');
        for (int index = 0; index < count; index++) {
            if (index > 0) out.append(',');
            write(Array.get(array, index), out);
        }
        out.append(']');
    }
}
