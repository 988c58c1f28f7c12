"""Fold the stored words of posts again, as search now takes katakana for hiragana."""

from django.db import migrations

from games.markup.searching import folded


def fold_again(apps, schema_editor):
    posts = apps.get_model("games", "Post").objects.using(schema_editor.connection.alias)
    for post_id, words in posts.values_list("pk", "words").iterator():
        if not words.isascii() and (again := folded(words)) != words:
            posts.filter(pk=post_id).update(words=again)


class Migration(migrations.Migration):
    dependencies = [("games", "0056_more_causes")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
