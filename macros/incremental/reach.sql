{#
Finds what Jinja code uses, by reading it. A name is a tuple: ('macro', package, name), ('var', '', name),
('env_var', '', name), ('target', '', name) or ('computed', '', ''). `package` is the package of the node that runs
the code, since dbt looks up macros and vars from there.
#}

{# The definition of a name and of all that it uses. dbt's own macros are followed, but left out. #}
{% macro reached_from(start, package) %}
    {% set known, definitions = bridgehead.remembered('reached in ' ~ package), bridgehead.remembered('defined in ' ~ package) %}
    {% if start not in known %}
        {% set names, found = [start], {} %}
        {# The list grows while the loop reads it. #}
        {% for name in names %}
            {% if name not in definitions %}
                {% set text = bridgehead.definition_of(name, package) %}
                {% set uses = bridgehead.names_in(text, package, is_users=name[1] not in ('dbt', 'bridgehead')) %}
                {% do definitions.update({name: {'text': text, 'uses': uses}}) %}
            {% endif %}
            {% if name[1] != 'dbt' %}
                {% do found.update({name: name | join('.') ~ ' ' ~ definitions[name]['text']}) %}
            {% endif %}
            {% do names.extend(definitions[name]['uses'] | reject('in', names) | list) %}
        {% endfor %}
        {% do known.update({start: found}) %}
    {% endif %}
    {{ return(known[start]) }}
{% endmacro %}


{% macro definition_of(name, package) %}
    {% set kind, owner, key = name %}
    {% if kind == 'macro' %}
        {{ return(bridgehead.without_comments(context[owner][key].macro.macro_sql)) }}
    {% elif kind == 'computed' %}
        {# Reading the code cannot tell what a computed name refers to, so it counts as changed in every run. #}
        {{ return(invocation_id) }}
    {% elif kind == 'var' %}
        {% set vars = bridgehead.vars_of(package) %}
        {# A var's value may itself be Jinja. #}
        {{ return(vars[key] | string if key in vars else '<unset>') }}
    {% endif %}
    {{ return((env_var(key, '<unset>') if kind == 'env_var' else target.get(key)) | string) }}
{% endmacro %}


{% macro names_in(code, package, is_users) %}
    {% set re, projects, names = modules.re, adapter.config.dependencies, [] %}
    {# Plain SQL is left out. An expression runs to its last closing braces, since a nested dictionary has some too. #}
    {% set jinja = re.findall('(?s)[{][{](?:(?![{][{%]).)*[}][}]|[{][{].*?[}][}]|[{]%.*?%[}]', code) | join(' ') %}
    {% set quoted = '\\s*(?:\\w+\\s*=\\s*)?["\']([^"\']+)["\']\\s*' %}

    {% for owner, name in re.findall('\\b(\\w+)\\.(\\w+)', jinja) | unique(case_sensitive=true) %}
        {% if owner == 'target' %}
            {% do names.append(('target', '', name)) %}
        {% elif owner in projects and name in context.get(owner, {}) %}
            {% do names.append(('macro', owner, name)) %}
        {% endif %}
    {% endfor %}
    {% for name in re.findall('(?<![\\w.])(?<!macro )(\\w+)\\s*\\(', jinja) | unique(case_sensitive=true) %}
        {% for owner in (package, adapter.config.project_name, 'dbt') if name in context.get(owner, {}) %}
            {% do names.append(('macro', owner, name)) %}
            {% break %}
        {% endfor %}
    {% endfor %}
    {% for name, namespace in re.findall('adapter\\.dispatch\\(' ~ quoted ~ '(?:,' ~ quoted ~ ')?\\)', jinja) %}
        {# dbt's parser fails on `adapter.dispatch` with a name that is not literal. #}
        {% set chosen = adapter['dispatch'](name, namespace or none).macro %}
        {% set is_built_in = chosen.package_name in ('dbt', 'dbt_' ~ target.type) %}
        {% do names.append(('macro', 'dbt' if is_built_in else chosen.package_name, chosen.name)) %}
    {% endfor %}
    {% for kind, name in re.findall('\\b(var|env_var)\\((?:' ~ quoted ~ '[,)])?', jinja) %}
        {# Where the name of a var is computed, it could be any of them. #}
        {% for each in ([name] if name else bridgehead.vars_of(package) if kind == 'var' else []) %}
            {% do names.append((kind, '', each)) if each != 'unit_tests' %}
        {% endfor %}
    {% endfor %}
    {% do names.extend(bridgehead.indirect_names_in(jinja, quoted)) if is_users %}
    {{ return(names | unique(case_sensitive=true) | list) }}
{% endmacro %}


{# A user's code may also pass a macro as a value, or compute the name of a macro, a setting or an environment variable. #}
{% macro indirect_names_in(jinja, quoted) %}
    {% set re, root, names = modules.re, adapter.config.project_name, [] %}
    {% for name in re.findall('(?<![\\w.])(?<!macro )(\\w+)\\b(?!\\s*\\()', jinja) if name in context.get(root, {}) %}
        {% do names.append(('macro', root, name)) %}
    {% endfor %}
    {% set holders = (['context', 'target', 'adapter', 'dbt'] + adapter.config.dependencies | list) | join('|') %}
    {% set lookup = '(?<![\\w.])(?:' ~ holders ~ ')\\s*(?:\\[|[.]get\\b|[|]\\s*attr\\b)' %}
    {% if re.search(lookup ~ '|\\benv_var\\b(?!\\(' ~ quoted ~ '[,)])', jinja) %}
        {% do names.append(('computed', '', '')) %}
    {% endif %}
    {{ return(names) }}
{% endmacro %}


{# The vars that a package's nodes see. dbt's own function knows only those of the current node. #}
{% macro vars_of(package) %}
    {% set merged = {} %}
    {% for project in (adapter.config.dependencies[package], adapter.config) %}
        {% do merged.update(project.vars.to_dict()) %}
        {% do merged.update(project.vars.to_dict().get(package, {})) %}
    {% endfor %}
    {% do merged.update(adapter.config.cli_vars) %}
    {{ return(merged) }}
{% endmacro %}
