package io.safca.instrument;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;

/** A class loader with one class, of any name, that makes a pool of four threads. */
final class PoolMakingLoader extends ClassLoader {
    private final Class<?> maker;

    public static final class Template implements Callable<Object> {
        @Override
        public Object call() {
            return Executors.newFixedThreadPool(4);
        }
    }

    PoolMakingLoader(String internalName) throws IOException {
        String template = Type.getInternalName(Template.class);
        ClassWriter writer = new ClassWriter(0);
        try (InputStream in = Template.class.getResourceAsStream("/" + template + ".class")) {
            new ClassReader(in)
                    .accept(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, template, internalName)), 0);
        }
        byte[] bytes = writer.toByteArray();
        maker = defineClass(null, bytes, 0, bytes.length);
    }

    ThreadPoolExecutor makePool() throws Exception {
        return (ThreadPoolExecutor) ((Callable<?>) maker.getConstructor().newInstance()).call();
    }
}
