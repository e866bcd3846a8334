package io.github.unrman.decoder.ddl;

import static io.github.unrman.decoder.ddl.SqlText.name;
import static io.github.unrman.decoder.ddl.TableDdl.when;

import io.github.unrman.model.schema.ObjectName;
import io.github.unrman.model.schema.Schema;
import io.github.unrman.model.schema.Schema.Grant;
import io.github.unrman.model.schema.SchemaObject;
import io.github.unrman.model.schema.Sequence;
import io.github.unrman.model.schema.StoredCode;
import io.github.unrman.model.schema.Synonym;
import io.github.unrman.model.schema.TableSchema;
import io.github.unrman.model.schema.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The SQL*Plus script that makes a schema's objects. Its users, and those that it grants to, must exist. */
public final class SchemaScript {
    private final List<String> paragraphs = new ArrayList<>();
    private final Map<ObjectName, List<Grant>> grants;
    private String currentSchema = "";
    private boolean hasBlankLines;

    private SchemaScript(Schema schema) {
        grants = schema.grants().stream()
                .collect(Collectors.groupingBy(Grant::object, HashMap::new, Collectors.toList()));
    }

    /** What is left out comes first, as comments. */
    public static String of(Schema schema) {
        SchemaScript script = new SchemaScript(schema);
        schema.objects().forEach(script::create);
        // By now the functions that an index may call exist, and so do the parents.
        schema.tables().forEach(table -> script.addSql(new TableDdl(table).indexes()));
        schema.tables().forEach(table -> script.addSql(new TableDdl(table).foreignKeys()));
        String body = String.join("\n\n", script.paragraphs);
        StringJoiner head = new StringJoiner("\n", "", when(!body.isEmpty(), "\n\n")).setEmptyValue("");
        for (Schema.Omission omission : schema.omissions()) {
            ObjectName object = omission.object();
            head.add(SqlText.comment(
                    "Left out" + (object == null ? "" : " of " + name(object)) + ": " + omission.what()));
        }
        if (body.contains("&")) {
            head.add("SET DEFINE OFF");
        }
        if (script.hasBlankLines) {
            head.add("SET SQLBLANKLINES ON");
        }
        return head + body;
    }

    /** Moves on to a container, or ends the script, so that nothing is made in the one before. */
    public static String enter(String container) {
        return "WHENEVER SQLERROR EXIT FAILURE\n"
                + SqlText.terminated("ALTER SESSION SET CONTAINER = " + name(container), false)
                + "\nWHENEVER SQLERROR CONTINUE";
    }

    private void create(SchemaObject object) {
        List<String> statements = new ArrayList<>();
        if (object instanceof TableSchema table) {
            TableDdl ddl = new TableDdl(table);
            statements.add(ddl.create());
            statements.addAll(ddl.keysAndChecks());
            statements.addAll(ddl.comments());
        } else if (object instanceof Sequence sequence) {
            statements.add("CREATE SEQUENCE " + name(sequence.name()) + " " + TableDdl.options(sequence));
        } else if (object instanceof Synonym synonym) {
            statements.add(synonym(synonym));
        } else if (object instanceof View view) {
            workAs(view.name().owner());
            statements.add("CREATE FORCE " + when(view.editioning(), "EDITIONING ") + "VIEW " + name(view.name())
                    + when(!view.columns().isEmpty(), " " + SqlText.names(view.columns())) + " AS\n" + view.query());
            statements.addAll(TableDdl.comments(view.name(), view.comment(), view.columnComments()));
        } else if (object instanceof StoredCode code) {
            workAs(code.name().owner());
            paragraphs.add(SqlText.terminated("CREATE OR REPLACE " + code.source(), true));
            if (code.disabled()) {
                statements.add("ALTER TRIGGER " + name(code.name()) + " DISABLE");
            }
        }
        // A package and its body share a name, and the first of them takes the grants.
        Stream.ofNullable(grants.remove(object.name()))
                .flatMap(List::stream)
                .forEach(grant -> statements.add(grant(grant)));
        addSql(statements);
    }

    private static String synonym(Synonym synonym) {
        String link = synonym.link();
        return (synonym.name().owner().equals("PUBLIC")
                        ? "CREATE PUBLIC SYNONYM " + name(synonym.name().name())
                        : "CREATE SYNONYM " + name(synonym.name()))
                + " FOR " + name(synonym.target()) + (link == null ? "" : "@" + name(link));
    }

    private static String grant(Grant grant) {
        String column = grant.column();
        return "GRANT " + grant.privilege() + (column == null ? "" : " (" + name(column) + ")") + " ON "
                + name(grant.object()) + " TO " + (grant.grantee().equals("PUBLIC") ? "PUBLIC" : name(grant.grantee()))
                + when(grant.grantable(), " WITH GRANT OPTION");
    }

    /** Source text names its owner's objects with no owner. */
    private void workAs(String owner) {
        if (!owner.equals(currentSchema)) {
            addSql(List.of("ALTER SESSION SET CURRENT_SCHEMA = " + name(owner)));
            currentSchema = owner;
        }
    }

    private void addSql(List<String> statements) {
        if (!statements.isEmpty()) {
            hasBlankLines |= statements.stream().flatMap(String::lines).anyMatch(String::isBlank);
            paragraphs.add(statements.stream()
                    .map(each -> SqlText.terminated(each, false))
                    .collect(Collectors.joining("\n")));
        }
    }
}
