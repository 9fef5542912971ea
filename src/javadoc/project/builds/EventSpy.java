package org.apache.maven.eventspy;

import java.util.Map;

/** The shape of Maven's interface, so that the probe compiles without Maven's jars. Maven never loads this one. */
public interface EventSpy {
    interface Context {
        Map<String, Object> getData();
    }

    void init(Context context) throws Exception;

    void onEvent(Object event) throws Exception;

    void close() throws Exception;
}
