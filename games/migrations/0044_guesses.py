import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0043_parties'),
    ]

    operations = [
        migrations.CreateModel(
            name='Guess',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('tenure', models.PositiveSmallIntegerField()),
                ('target', models.PositiveSmallIntegerField()),
                ('phase', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='guesses', to='games.phase')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='guesses', to='games.seat')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('seat', 'phase'), name='one_guess_a_day')],
            },
        ),
    ]
