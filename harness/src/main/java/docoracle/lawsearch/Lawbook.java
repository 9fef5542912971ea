package docoracle.lawsearch;

import docoracle.property.Contract;
import docoracle.wire.LawPlan;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The laws of a run, loaded once. Their loops burn fuel, since what they walk over may have no end. */
final class Lawbook {
    final List<Contract> contracts = new ArrayList<>();
    /** Of the families that are on. The basic ones come first. */
    final List<Property> laws = new ArrayList<>();

    final List<Property> probes = new ArrayList<>();

    Lawbook(List<LawPlan.Family> families, ClassLoader loader) throws ClassNotFoundException {
        for (LawPlan.Family family : families) {
            Class<?> holder = loader.loadClass(family.holder());
            Contract contract = holder.getAnnotation(Contract.class);
            contracts.add(contract);
            Map<String, Method> methods = new HashMap<>();
            Arrays.stream(holder.getDeclaredMethods()).forEach(method -> methods.put(method.getName(), method));
            for (LawPlan.Text text : family.methods()) {
                Property property = new Property(contract, methods.get(text.method()), text);
                if (property.law == null) {
                    probes.add(property);
                } else if (family.isOn()) {
                    laws.add(property);
                }
            }
        }
        laws.sort(Comparator.comparing(property -> !property.law.isBasic()));
    }
}
