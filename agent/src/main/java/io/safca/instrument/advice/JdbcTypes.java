package io.safca.instrument.advice;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static net.bytebuddy.jar.asm.Opcodes.ACC_ABSTRACT;
import static net.bytebuddy.jar.asm.Opcodes.ACC_NATIVE;
import static net.bytebuddy.jar.asm.Opcodes.ACC_STATIC;
import static net.bytebuddy.jar.asm.Opcodes.ASM9;

import io.safca.instrument.weave.Hook;
import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Tells the classes that hold the code of a data source, a connection or a statement. As a class loads, its supertypes are only names,
 * and Tomcat JDBC keeps {@code getConnection} in a class that is no {@code DataSource} at all. So a class is told by the
 * methods that it declares. One that merely looks the part does no harm: the hooks check each object.
 */
final class JdbcTypes extends ClassVisitor {
    private static final String GET_CONNECTION_AS_USER = "getConnection(Ljava/lang/String;Ljava/lang/String;)";
    private static final String ADVICE = "io.safca.instrument.advice.jdbc.";

    private static final Hook DATA_SOURCE =
            new Hook(ADVICE + "DataSourceAdvice", "getConnection()L", GET_CONNECTION_AS_USER + "L");
    private static final Hook CONNECTION = new Hook(ADVICE + "ConnectionAdvice", "close()V");
    private static final Hook PREPARE =
            new Hook(ADVICE + "PrepareAdvice", "prepareStatement(Ljava/lang/String;", "prepareCall(Ljava/lang/String;");
    private static final Hook STATEMENT = new Hook(
            ADVICE + "StatementAdvice",
            "execute()Z",
            "executeQuery()L",
            "executeUpdate()I",
            "executeLargeUpdate()J",
            "executeBatch()[I",
            "executeLargeBatch()[J",
            "execute(Ljava/lang/String;",
            "executeQuery(Ljava/lang/String;",
            "executeUpdate(Ljava/lang/String;",
            "executeLargeUpdate(Ljava/lang/String;");

    private static final String SOURCE_TYPE = "javax/sql/DataSource";
    private static final String CONNECTION_TYPE = "java/sql/Connection";
    private static final String SQL_PACKAGE = "java/sql/";
    private static final List<String> STATEMENT_TYPES =
            List.of("java/sql/Statement", "java/sql/PreparedStatement", "java/sql/CallableStatement");
    private static final List<String> TYPES =
            List.of("javax.sql.DataSource", "java.sql.Connection", "java.sql.Statement");

    private boolean mayInheritSource;
    private boolean likeSource;
    private boolean likeConnection;
    private boolean getsConnections;
    private boolean closes;
    private boolean prepares;
    private boolean likeStatement;
    private boolean executes;

    private JdbcTypes() {
        super(ASM9);
    }

    /** Every class that loads comes here, so most are dismissed by one search of their bytes. */
    static List<Hook> hooksFor(byte[] bytes) {
        if (!new String(bytes, ISO_8859_1).contains(SQL_PACKAGE)) {
            return List.of();
        }
        JdbcTypes type = new JdbcTypes();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        List<Hook> hooks = new ArrayList<>();
        if (type.likeSource && type.getsConnections) {
            hooks.add(DATA_SOURCE);
        }
        if (type.likeConnection && type.closes) {
            hooks.add(CONNECTION);
        }
        if (type.likeConnection && type.prepares) {
            hooks.add(PREPARE);
        }
        if (type.likeStatement && type.executes) {
            hooks.add(STATEMENT);
        }
        return hooks;
    }

    /** Whether a loaded class is one of the three. It goes by names, since the runtime may lack them. */
    static boolean includes(Class<?> type) {
        if (TYPES.contains(type.getName())) {
            return true;
        }
        for (Class<?> each : type.getInterfaces()) {
            if (includes(each)) {
                return true;
            }
        }
        return type.getSuperclass() != null && includes(type.getSuperclass());
    }

    @Override
    public void visit(
            int version, int access, String name, String signature, @Nullable String parent, String[] interfaces) {
        List<String> implemented = List.of(interfaces);
        likeSource = implemented.contains(SOURCE_TYPE);
        mayInheritSource = interfaces.length > 0 || !"java/lang/Object".equals(parent);
        for (String each : interfaces) {
            likeStatement |= STATEMENT_TYPES.contains(each);
            mayInheritSource &= !each.startsWith(SQL_PACKAGE); // A statement has a getConnection too.
        }
        likeConnection = implemented.contains(CONNECTION_TYPE);
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String name, String descriptor, String signature, String[] exceptions) {
        if ((access & (ACC_STATIC | ACC_ABSTRACT | ACC_NATIVE)) == 0) {
            likeSource |= (name + descriptor).equals(GET_CONNECTION_AS_USER + "L" + CONNECTION_TYPE + ";");
            likeSource |= mayInheritSource
                    && name.equals("getConnection")
                    && descriptor.equals("()L" + CONNECTION_TYPE + ";");
            likeConnection |= name.equals("createStatement");
            getsConnections |= DATA_SOURCE.goesAround(name, descriptor);
            likeStatement |=
                    name.equals("addBatch") || (name + descriptor).equals("executeQuery()Ljava/sql/ResultSet;");
            prepares |= PREPARE.goesAround(name, descriptor);
            executes |= STATEMENT.goesAround(name, descriptor);
            closes |= CONNECTION.goesAround(name, descriptor);
        }
        return null;
    }
}
