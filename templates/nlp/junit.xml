<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="{{ name }}" tests="{{ cases.len() }}" failures="{{ self.count("failure") }}" errors="{{ self.count("error") }}" skipped="{{ self.count("skipped") }}">
    <properties>
      {%- for (key, value) in properties %}
      <property name="{{ key }}" value="{{ value }}"/>
      {%- endfor %}
    </properties>
    {%- for case in cases %}
    <testcase classname="{{ name }}" name="{{ case.name }}">
      {%- if case.element.is_empty() %}
      <system-out>{{ case.message }}
{{ case.details }}</system-out>
      {%- else %}
      <{{ case.element }} message="{{ case.message }}">{{ case.details }}</{{ case.element }}>
      {%- endif %}
    </testcase>
    {%- endfor %}
    <system-out>{{ output }}</system-out>
  </testsuite>
</testsuites>
