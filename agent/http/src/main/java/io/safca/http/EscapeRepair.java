package io.safca.http;

import java.io.IOException;
import java.io.Writer;

/** Mends Jolokia's JSON as it is written: in the escape of a control character, it writes the hex digits a to f as ':' to '?'. */
final class EscapeRepair extends Writer {
    private static final int HEX_DIGITS = 4;

    private final Writer out;
    private boolean afterBackslash;
    private int digitsToCome;

    EscapeRepair(Writer out) {
        this.out = out;
    }

    @Override
    public void write(int character) throws IOException {
        boolean miswritten = digitsToCome > 0 && character >= ':' && character <= '?';
        out.write(miswritten ? Character.forDigit(character - '0', 16) : character);
        digitsToCome = afterBackslash && character == 'u' ? HEX_DIGITS : Math.max(0, digitsToCome - 1);
        afterBackslash = !afterBackslash && character == '\\';
    }

    @Override
    public void write(char[] characters, int from, int length) throws IOException {
        for (int i = from; i < from + length; i++) {
            write(characters[i]);
        }
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
