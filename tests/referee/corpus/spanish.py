# range 1 50, attempts 5
import random

número = random.randint(1, 50)
nombre = input("¿Cuál es tu nombre? ")
print(f"Hola {nombre}, pienso en un número entre 1 y 50. Tienes 5 intentos.")
intentos = 0
while intentos < 5:
    try:
        n = int(input("Adivina: "))
    except ValueError:
        print("Eso no es un número")
        continue
    intentos += 1
    if n == número:
        print("¡Ganaste!")
        break
    print("Demasiado bajo" if n < número else "Demasiado alto")
if n != número:
    print("Perdiste. Era", número)
