package io.github.unrman.decoder.dictionary;

import io.github.unrman.decoder.dictionary.ObjectCatalog.TypedColumn;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.UserType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns over which one table's objects and collections are spread. Each method throws an input refusal. */
final class ObjectColumns {
    // Of coltype$.flags.
    private static final long OBJECT = 0x02;
    private static final long NESTED_TABLE = 0x04;
    private static final long VARRAY = 0x08;
    private static final long REF = 0x10;
    private static final long OLD_IMAGES = 0x80 | 0x100;
    private static final long OPAQUE = 0x4000;

    /** A type, and where its values are. */
    record Defined(OracleType type, StoredColumn stored) {}

    /** A column, and the names that lead to it from the object at hand. */
    private record Attribute(List<String> path, ColumnRow column) {}

    private final DataDictionary dictionary;
    private final ObjectCatalog catalog;
    private final long table;
    private final List<ColumnRow> all;
    private final Function<ColumnRow, StoredColumn> scalars;

    /** The function tells how a column is stored, taken by itself. */
    ObjectColumns(
            DataDictionary dictionary,
            ObjectCatalog catalog,
            long table,
            List<ColumnRow> all,
            Function<ColumnRow, StoredColumn> scalars) {
        this.dictionary = dictionary;
        this.catalog = catalog;
        this.table = table;
        this.all = all;
        this.scalars = scalars;
    }

    /** A column that a SELECT can name. */
    Defined column(ColumnRow column) {
        Defined defined = define(column, attributesOf(column), null, 0);
        StoredColumn stored = defined.stored();
        if (stored.position() >= 0) {
            return defined;
        }
        StoredMembers object = Objects.requireNonNull(stored.object());
        int first = stored.columns().mapToInt(StoredColumn::position).min().orElseThrow();
        StoredMembers inRow =
                new StoredMembers(object.type(), object.members(), row(null).stored(), null);
        return new Defined(defined.type(), stored.with(first, inRow));
    }

    /** What a row of a storage table holds: an object if it has attributes, and otherwise its one column. */
    Defined element(TypeCatalog.@Nullable Id type) {
        List<ColumnRow> visible = visible();
        return rowObject() == null
                        && visible.size() == 1
                        && visible.get(0).name().equals("COLUMN_VALUE")
                ? column(visible.get(0))
                : row(type);
    }

    /** The rows of an object table may be of any subtype of its own. */
    void requireOneRowType() {
        ColumnRow rowObject = rowObject();
        TableRefusals.refuseIf(rowObject == null, "it is a table of objects, and the dictionary lacks their type");
        if (all.stream().anyMatch(column -> column.has(ColumnRow.TYPE_ID))) {
            catalog.types.requireNoSubtypes(
                    typed(Objects.requireNonNull(rowObject)).type());
        }
    }

    private Defined row(TypeCatalog.@Nullable Id type) {
        ColumnRow rowObject = rowObject();
        TableRefusals.refuseIf(
                rowObject == null || rowObject.position() < 0, "no column holds the null indicators of its objects");
        requireOneRowType();
        List<Attribute> attributes = new ArrayList<>();
        for (ColumnRow column : visible()) {
            String name = dictionary.text(column.name());
            attributes.add(new Attribute(List.of(name), column));
            for (Attribute inner : attributesOf(column)) {
                attributes.add(new Attribute(
                        Stream.concat(Stream.of(name), inner.path().stream()).toList(), inner.column()));
            }
        }
        return object(Objects.requireNonNull(rowObject).position(), attributes, type, 0);
    }

    private @Nullable ColumnRow rowObject() {
        return all.stream()
                .filter(column -> column.name().equals(ColumnRow.ROW_OBJECT))
                .findFirst()
                .orElse(null);
    }

    private List<ColumnRow> visible() {
        return all.stream()
                .filter(column -> column.isSelectable() && !column.has(ColumnRow.HIDDEN))
                .sorted(ColumnRow.DECLARED_ORDER)
                .toList();
    }

    /** They share their column's number, so one whose path is lost or of another form does not go unnoticed. */
    private List<Attribute> attributesOf(ColumnRow owner) {
        List<Attribute> attributes = new ArrayList<>();
        if (owner.type().kind() != Kind.OBJECT) {
            return attributes;
        }
        for (ColumnRow column : all.stream()
                .sorted(Comparator.comparingInt(ColumnRow::internalNumber))
                .toList()) {
            List<String> path = catalog.path(table, column);
            boolean named = path.size() > 1 && path.get(0).equals(dictionary.text(owner.name()));
            boolean numbered = owner.number() > 0 && column.number() == owner.number();
            if (column.has(ColumnRow.TYPE_ID)) {
                if (named || numbered) {
                    TypeCatalog.Id type = typed(owner).type();
                    for (String step : named ? path.subList(1, path.size() - 1) : List.<String>of()) {
                        type = Objects.requireNonNullElse(catalog.types.member(type, step), type);
                    }
                    catalog.types.requireNoSubtypes(type);
                }
            } else if (column.internalNumber() != owner.internalNumber()
                    && !column.has(ColumnRow.UNUSED | ColumnRow.SET_ID)) {
                TableRefusals.refuseIf(
                        numbered && !named && column.has(ColumnRow.ATTRIBUTE),
                        "it has an attribute of a subtype, or one whose name the dictionary lacks");
                if (named) {
                    attributes.add(new Attribute(path.subList(1, path.size()), column));
                }
            }
        }
        return attributes;
    }

    private Defined define(
            @Nullable ColumnRow own, List<Attribute> attributes, TypeCatalog.@Nullable Id declared, int depth) {
        TypeCatalog.requireDepth(depth);
        if (own == null) {
            return object(-1, attributes, declared, depth);
        }
        TableRefusals.refuseIf(
                own.has(ColumnRow.ENCRYPTED | ColumnRow.ADDED_WITH_DEFAULT)
                        || own.type().kind() == Kind.VECTOR,
                "it is or holds an attribute that is encrypted, added with a default or a VECTOR, which cannot be read");
        if (own.type().kind() != Kind.OBJECT) {
            return new Defined(own.type(), scalars.apply(own));
        }
        TypedColumn typed = typed(own);
        TableRefusals.refuseIf((typed.flags() & REF) != 0, "it is or holds a REF, which cannot be read");
        TableRefusals.refuseIf(
                (typed.flags() & OPAQUE) != 0 || (typed.flags() & (OBJECT | NESTED_TABLE | VARRAY)) == 0,
                "it is or holds ANYDATA, an XMLTYPE attribute or another opaque type, which cannot be read");
        TableRefusals.refuseIf(
                (typed.flags() & OLD_IMAGES) != 0,
                "its values are of Oracle 8.0, or were not converted after ALTER TYPE, and cannot be read");
        if ((typed.flags() & (NESTED_TABLE | VARRAY)) == 0) {
            return object(own.position(), attributes, typed.type(), depth);
        } else if (own.position() < 0) {
            return nestedTable(own, typed.type());
        }
        UserType type = catalog.types.packed(typed.type());
        StoredColumn image = scalars.apply(own);
        StoredMembers content = inImage(OracleType.of(type)).object();
        return new Defined(OracleType.of(type), image.with(image.position(), content));
    }

    private Defined object(int position, List<Attribute> attributes, TypeCatalog.@Nullable Id id, int depth) {
        TableRefusals.refuseIf(attributes.isEmpty(), "the dictionary lists no columns for the attributes of its type");
        Map<String, List<Attribute>> byName = new LinkedHashMap<>();
        attributes.forEach(each -> byName.computeIfAbsent(each.path().get(0), name -> new ArrayList<>())
                .add(each));
        List<UserType.Member> members = new ArrayList<>();
        List<StoredColumn> stored = new ArrayList<>();
        byName.forEach((name, group) -> {
            ColumnRow own = null;
            List<Attribute> inner = new ArrayList<>();
            for (Attribute each : group) {
                if (each.path().size() > 1) {
                    inner.add(new Attribute(each.path().subList(1, each.path().size()), each.column()));
                } else {
                    TableRefusals.refuseIf(own != null, "the dictionary lists one of its attributes twice");
                    own = each.column();
                }
            }
            Defined member = define(own, inner, catalog.types.member(id, name), depth + 1);
            members.add(new UserType.Member(name, member.type()));
            stored.add(member.stored());
        });
        return composed(position, catalog.types.object(id, members), stored, null);
    }

    private Defined nestedTable(ColumnRow column, TypeCatalog.Id id) {
        ColumnRow setId = all.stream()
                .filter(each -> each.internalNumber() == column.internalNumber() + 1
                        && each.has(ColumnRow.SET_ID)
                        && each.position() >= 0)
                .findFirst()
                .orElseThrow(() -> Refusal.of(Reason.UNSUPPORTED, "no column ties it to the rows of its elements"));
        TableDefinition storage = catalog.elements(table, column, catalog.types.member(id, UserType.ELEMENT));
        ColumnDefinition element = storage.columns().get(1);
        List<StoredColumn> stored = List.of(Objects.requireNonNull(element.stored()));
        return composed(setId.position(), catalog.types.nestedTable(id, element.type()), stored, storage);
    }

    private StoredColumn inImage(OracleType type) {
        UserType inner = type.userType();
        if (inner != null) {
            List<StoredColumn> members = inner.members().stream()
                    .map(member -> inImage(member.type()))
                    .toList();
            return composed(-1, inner, members, null).stored();
        }
        OracleCharset charset = dictionary.charset(type.national());
        TableRefusals.refuseIf(charset == null, "its character set is not supported");
        return new StoredColumn(-1, Objects.requireNonNull(charset), false, null);
    }

    private static Defined composed(
            int position, UserType type, List<StoredColumn> members, @Nullable TableDefinition elements) {
        StoredMembers object = new StoredMembers(type, List.copyOf(members), null, elements);
        return new Defined(
                OracleType.of(type),
                new StoredColumn(position, OracleCharset.AL32UTF8, false, null, null, object, null));
    }

    private TypedColumn typed(ColumnRow column) {
        TypedColumn typed = catalog.typed(table, column);
        if (typed == null) {
            throw Refusal.of(
                    Reason.UNSUPPORTED, "it is of an object, REF or opaque type that the dictionary does not name");
        }
        return typed;
    }
}
