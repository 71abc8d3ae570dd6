package io.safca.benchmarks.footprint;

/** A program that prints one line. */
public final class OneLine {
    private OneLine() {}

    public static void main(String[] args) {
        System.out.println("Hello");
    }
}
