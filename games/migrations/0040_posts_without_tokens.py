from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0039_one_mail_table'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='gravepost',
            name='a_grave_post_is_sent_once',
        ),
        migrations.RemoveConstraint(
            model_name='post',
            name='a_post_is_sent_once',
        ),
        migrations.RemoveField(
            model_name='gravepost',
            name='token',
        ),
        migrations.RemoveField(
            model_name='post',
            name='token',
        ),
    ]
