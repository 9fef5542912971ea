{{ stamp|safe }}
<aspectj>
  <aspects>
{%- for aspect in aspects %}
    <aspect name="{{ aspect }}"/>
{%- endfor %}
  </aspects>
  <!-- Weaving adds a static initializer, which would change the default serialVersionUID. -->
  <weaver options="-Xlint:ignore -XaddSerialVersionUID">
{%- for package in packages %}
    <include within="{{ package }}..*"/>
{%- endfor %}
  </weaver>
</aspectj>
