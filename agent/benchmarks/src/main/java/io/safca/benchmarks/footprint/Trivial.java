package io.safca.benchmarks.footprint;

/** A program that prints one line. */
public final class Trivial {
    private Trivial() {}

    public static void main(String[] args) {
        System.out.println("Hello");
    }
}
